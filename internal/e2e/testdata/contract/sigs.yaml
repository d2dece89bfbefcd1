sigs:
  - {label: node, name: Node}
