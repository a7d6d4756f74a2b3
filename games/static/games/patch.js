// Makes the children of `shown` those of `fresh`, touching only what differs: laying out the whole
// board again would take longer than saving the turn.

export function patch(shown, fresh) {
  const [old, next] = [[...shown.childNodes], [...fresh.childNodes]];
  next.forEach((node, i) => {
    if (!old[i]) shown.append(node);
    else if (old[i].isEqualNode(node)) return;
    else if (old[i].cloneNode().isEqualNode(node.cloneNode())) patch(old[i], node);
    else old[i].replaceWith(node);
  });
  old.slice(next.length).forEach((node) => node.remove());
}
