import RestGenMock
import RestGenRuntime

#if canImport(SwiftUI)
    import SwiftUI

    @main struct ChoresApp: App {
        @State private var model: Result<ChoresModel, any Error> = Result { try ChoresModel.overMock() }

        var body: some Scene {
            WindowGroup {
                switch model {
                case .success(let model): ChoresView(model: model)
                case .failure(let error): Text(String(describing: error))
                }
            }
        }
    }
#else
    /// Without SwiftUI, the same model prints.
    @main enum ChoresApp {
        @MainActor static func main() async throws {
            let model = try ChoresModel.overMock()
            await model.refresh()
            if let first = model.open.first { await model.toggle(first) }
            print("To do:", model.open.map(\.title), "Done:", model.done.map(\.title))
        }
    }
#endif

extension ChoresModel {
    /// For a real server, make the client with a `baseURL` instead.
    static func overMock() throws -> ChoresModel {
        ChoresModel(HomeClient(transport: try MockServer(HomeFixtures.blueprint).transport))
    }
}
