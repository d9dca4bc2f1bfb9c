#if canImport(SwiftUI)
    import SwiftUI

    struct ChoresView: View {
        @Bindable var model: ChoresModel

        var body: some View {
            List {
                if let problem = model.problem { Text(problem).foregroundStyle(.red) }
                TextField("New chore", text: $model.newTitle).onSubmit { Task { await model.add() } }
                if !model.pending.isEmpty { Section("Not on the server yet") { ForEach(model.pending) { row($0) } } }
                Section("To do") { ForEach(model.open, id: \.id) { row($0) } }
                Section("Done") { ForEach(model.done, id: \.id) { row($0) } }
            }
            .refreshable { await model.refresh() }
        }

        private func row(_ entry: OutboxEntry) -> some View {
            HStack {
                Text(model.summary(of: entry))
                if entry.state != .waiting {
                    Button("Keep mine") { Task { await model.insist(on: entry) } }
                    Button("Drop", role: .destructive) { Task { await model.discard(entry) } }
                }
            }
            .buttonStyle(.borderless)
        }

        private func row(_ chore: Chore) -> some View {
            Button(chore.title, systemImage: chore.done ? "checkmark.circle" : "circle") {
                Task { await model.toggle(chore) }
            }
            .contextMenu {
                Button("Rename to the new title") { Task { await model.rename(chore, to: model.newTitle) } }
            }
            .swipeActions { Button("Delete", role: .destructive) { Task { await model.delete(chore) } } }
        }
    }
#endif
