import Foundation
import RestGenCommandLine
import RestGenMock
import RestGenRuntime
import RestGenSchema

/// Prints a line a request from a queue of its own, so that a pipe that nobody reads cannot stall the server.
final class RequestPrinter: Sendable {
    private struct Backlog {
        var text: String = ""
        var dropped: Int = 0
    }

    private static let backlogBytes: Int = 4 << 20

    private let redactor: TargetRedactor
    private let backlog: Locked<Backlog> = Locked(Backlog())
    private let queue: DispatchQueue = DispatchQueue(label: "restgen.requests")
    private let started: DispatchSemaphore = DispatchSemaphore(value: 0)

    init(redactor: TargetRedactor) {
        self.redactor = redactor
        queue.async { [started] in started.wait() }
    }

    /// Nothing is printed before this, so the URL is the first line even if a request beats it.
    func start(with greeting: String) {
        try? Console.output.write(greeting)
        started.signal()
    }

    func print(_ entry: MockLogEntry) {
        let status = entry.status.map(String.init) ?? "no reply"
        let time = String(Int((entry.duration / .milliseconds(1)).rounded()))
        let words = [entry.request.method.rawValue, redactor.target(of: entry.request).printable, status, time, "ms\n"]
        let line = words.joined(separator: " ")
        let wasEmpty = backlog.withLock { backlog in
            let size = backlog.text.utf8.count
            if size < Self.backlogBytes { backlog.text += line } else { backlog.dropped += 1 }
            return size == 0
        }
        guard wasEmpty else { return }
        queue.async {
            // Lines gather for a moment, since waking this thread for each would cost more than answering its request.
            usleep(10_000)
            self.flush()
        }
    }

    /// Gives what is left a second to be read.
    func finish() {
        let done = DispatchSemaphore(value: 0)
        queue.async { done.signal() }
        _ = done.wait(timeout: .now() + 1)
    }

    private func flush() {
        let taken = backlog.withLock { backlog in
            defer { backlog = Backlog() }
            return backlog
        }
        let note = taken.dropped == 0 ? "" : "(\(taken.dropped) requests are left out, as this was read too slowly)\n"
        try? Console.output.write(taken.text + note)
    }
}
