// Whether a support date has passed. Only the reader's clock can say, or a build would change with the day.

const SVG = 'http://www.w3.org/2000/svg';

/** Returns the reader's own day as YYYY-MM-DD. */
function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/**
 * Puts a badge after each end of life in an element, and a mark for today in each chart of lines.
 * @param {ParentNode} root
 */
export function judge(root) {
  const day = today();
  for (const time of root.querySelectorAll('time[data-until]:not([data-judged])')) {
    const passed = (/** @type {string} */ name) => day > (time.getAttribute(name) ?? day);
    const [tone, text] = passed('data-until') ? ['red', 'Ended'] : passed('data-active') ? ['amber', 'Urgent fixes only'] : ['green', 'Supported'];
    time.toggleAttribute('data-judged', true);
    time.after(' ', Object.assign(document.createElement('span'), { className: `badge ${tone}`, textContent: text }));
  }
  for (const chart of root.querySelectorAll('.chart[data-from]')) {
    const [from, to] = ['data-from', 'data-to'].map((name) => Date.parse(chart.getAttribute(name) ?? ''));
    const share = (Date.parse(day) - from) / (to - from);
    if (share < 0 || share > 1) continue;
    const mark = document.createElementNS(SVG, 'rect');
    for (const [name, value] of Object.entries({ class: 'today', x: `${share * 100}%`, y: '16', width: '2', height: '96%' })) mark.setAttribute(name, value);
    mark.appendChild(document.createElementNS(SVG, 'title')).textContent = 'Today';
    chart.querySelector('svg')?.append(mark);
    chart.nextElementSibling?.append(' The upright mark is today.');
  }
}
