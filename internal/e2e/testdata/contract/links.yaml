format: 1
fields:
  - {field: Gadget.spec.ports.portName, origin: 20, add: {gates: [WidgetRetries]}}
notes:
  - {pr: 1, add: {api: [Widget]}}
different_change: [[20, 21]]
