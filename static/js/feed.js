// Shows a feed that is opened in a browser as a page. Feed readers ignore it.
// It is a plain script, since not every browser runs a module in an XML file.

addEventListener('DOMContentLoaded', () => {
  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   */
  function html(tag, attributes, ...children) {
    const made = document.createElementNS('http://www.w3.org/1999/xhtml', tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }
  const text = (/** @type {Element} */ parent, /** @type {string} */ tag) => parent.querySelector(`:scope > ${tag}`)?.textContent ?? '';
  const heading = (/** @type {string} */ tag, /** @type {Element} */ of) => html(tag, {}, html('a', { href: text(of, 'link') }, text(of, 'title')));

  const channel = document.querySelector('channel');
  if (!channel) return;
  const items = [...channel.querySelectorAll('item')].map((item) => html('article', {},
    heading('h2', item),
    html('p', { class: 'remark' }, text(item, 'pubDate').slice(5, 16)),
    // The build wrote this HTML, with every text escaped.
    html('div', { class: 'text' }, ...new DOMParser().parseFromString(text(item, 'description'), 'text/html').body.childNodes)));
  document.documentElement.replaceWith(html('html', { lang: 'en' },
    html('head', {}, html('title', {}, text(channel, 'title')), html('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' })),
    html('body', {}, html('main', {}, html('div', { class: 'narrow' },
      html('header', { class: 'head' }, heading('h1', channel), html('p', { class: 'lead' }, `${text(channel, 'description')}.`)),
      html('p', { class: 'callout' }, 'This is a feed. To follow it, copy its address into a feed reader.'),
      ...items)))));
});
