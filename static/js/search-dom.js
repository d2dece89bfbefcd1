// Makes and updates elements.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/**
 * Makes an element's children like the given ones, but keeps those that it can.
 * A keystroke changes little, and what is kept needs no new style or layout.
 * Listeners are not carried over, so they belong on the parent.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function patch(parent, children) {
  let old = parent.firstChild;
  for (const child of children) {
    const next = old?.nextSibling ?? null;
    if (old?.nodeName !== child.nodeName) {
      if (old) old.replaceWith(child);
      else parent.append(child);
    } else if (!old.isEqualNode(child)) {
      if (old instanceof Element && child instanceof Element) patchElement(old, child);
      else old.nodeValue = child.nodeValue;
    }
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/**
 * @param {Element} old
 * @param {Element} model
 */
function patchElement(old, model) {
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
  for (const name of model.getAttributeNames()) {
    const value = model.getAttribute(name) ?? '';
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const children = [];
  for (let child = model.firstChild; child; child = child.nextSibling) children.push(child);
  patch(old, children);
}
