#if canImport(SwiftUI)
    import SwiftUI

    struct ChoresView: View {
        @Bindable var model: ChoresModel

        var body: some View {
            List {
                if let problem = model.problem { Text(problem).foregroundStyle(.red) }
                TextField("New chore", text: $model.newTitle).onSubmit { Task { await model.add() } }
                Section("To do") { ForEach(model.open, id: \.id) { row($0) } }
                Section("Done") { ForEach(model.done, id: \.id) { row($0) } }
            }
            .refreshable { await model.refresh() }
        }

        private func row(_ chore: Chore) -> some View {
            Button(chore.title, systemImage: chore.done ? "checkmark.circle" : "circle") {
                Task { await model.toggle(chore) }
            }
            .swipeActions { Button("Delete", role: .destructive) { Task { await model.delete(chore) } } }
        }
    }
#endif
