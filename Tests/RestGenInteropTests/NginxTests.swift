import Foundation
import RestGenRuntime
import Testing

@Suite(.serialized, .enabled(if: Servers.nginx != nil, "run 'make interop'")) struct NginxTests {
    private final class Once: @unchecked Sendable { var hasRun: Bool = false }

    private let folder: URL = URL(filePath: ProcessInfo.processInfo.environment["RESTGEN_NGINX_FOLDER"] ?? "")
    private let size: Int = 12 << 20

    /// nginx cuts its replies when it is told to reload.
    @Test(arguments: [false, true]) func aCutDownloadGoesOnUnlessTheFileHasChanged(changes: Bool) async throws {
        let client = RESTClient(baseURL: try #require(Servers.nginx))
        let (name, once) = (changes ? "slow-changed" : "slow-same", Once())
        let (old, new) = (Data(repeating: 1, count: size - 3) + [2, 3, 4], Data(repeating: 5, count: size - 1))
        let (source, served) = (folder.appending(path: "source"), folder.appending(path: "files/" + name))
        try old.write(to: source)
        try await client.perform(RESTEndpoint().put(name).raw(RESTFile(contentsOf: source)))

        let pid = try String(contentsOf: folder.appending(path: "nginx.pid"), encoding: .utf8)
        let nginx = try #require(pid_t(pid.dropLast()))
        let file = try await withRESTProgress { progress in
            guard progress.bytesReceived > 0, !once.hasRun else { return }
            once.hasRun = true
            if changes { try? new.write(to: served, options: .atomic) }
            kill(nginx, SIGHUP)
        } _: {
            try await client.file(RESTEndpoint().get(name))
        }
        #expect((file.data == (changes ? new : old)) == true)
        // nginx has logged every earlier request by the time that it answers this.
        #expect(try await !client.exists(RESTEndpoint().head("nothing")))
        let log = try String(contentsOf: folder.appending(path: "access.log"), encoding: .utf8).split(separator: "\n")
        #expect(
            log.filter { $0.hasPrefix("/" + name) }.map { $0.suffix(3) } == ["201", "200", changes ? "200" : "206"])
    }
}
