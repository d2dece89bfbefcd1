// Sends the reader on to the page that this one stands for, with the anchor kept.

const target = document.querySelector('script[data-redirect]')?.getAttribute('data-redirect');
if (target) location.replace(target + location.search + location.hash);
