import Foundation
import RestGenMock
import RestGenRuntime
import RestGenSQLite

#if canImport(SwiftUI)
    import SwiftUI

    @main struct ChoresApp: App {
        @State private var model: Result<ChoresModel, any Error> = Result {
            try ChoresModel.overMock(in: .applicationSupportDirectory)
        }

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
            let folder = URL.temporaryDirectory.appending(path: UUID().uuidString)
            defer { try? FileManager.default.removeItem(at: folder) }
            let model = try ChoresModel.overMock(in: folder)
            await model.refresh()
            if let first = model.open.first { await model.toggle(first) }
            print("To do:", model.open.map(\.title), "Done:", model.done.map(\.title))
            print("Pending:", model.pending.map(model.summary))
        }
    }
#endif

extension ChoresModel {
    /// For a real server, make the client with a `baseURL` instead.
    static func overMock(in folder: URL) throws -> ChoresModel {
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        let mock = try MockServer(
            HomeFixtures.blueprint, store: RESTSQLiteStore(url: folder.appending(path: "chores-server.sqlite")))
        return try ChoresModel(
            HomeClient(transport: mock.transport), disk: RESTSQLiteStore(url: folder.appending(path: "chores.sqlite")))
    }
}
