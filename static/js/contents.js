// Marks, in a contents list, the heading that the reader has reached.

const links = [...document.querySelectorAll('.toc a[href^="#"]')];
const headings = links.map((link) => document.getElementById(decodeURIComponent(link.getAttribute('href')?.slice(1) ?? '')));
let waiting = false;

function mark() {
  waiting = false;
  let current = -1;
  headings.forEach((heading, i) => {
    if (heading?.offsetParent && heading.getBoundingClientRect().top < innerHeight / 4) current = i;
  });
  links.forEach((link, i) => {
    if (i === current) link.setAttribute('aria-current', 'location');
    else link.removeAttribute('aria-current');
  });
}

addEventListener('scroll', () => {
  if (!waiting) requestAnimationFrame(mark);
  waiting = true;
}, { passive: true });
