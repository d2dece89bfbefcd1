title: Widget retries
kep-number: 7
owning-sig: sig-node
feature-gates:
  - name: WidgetRetries
