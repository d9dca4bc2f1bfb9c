import Foundation
import RestGenRuntime

/// One peer's requests, answered in order. It belongs to its event loop's thread.
final class HTTPConnection {
    /// What the connections of an event loop share.
    struct Service: Sendable {
        let responder: any HTTPResponder
        let mailbox: HTTPMailbox
        let limits: HTTPLimits
        /// For a request without a Host header.
        let origin: String
    }

    private enum State {
        case reading
        case awaiting(HTTPHead, Task<Void, Never>)
        /// A reply's body is sent as it comes. A peer that stops sending meanwhile is taken to have gone.
        case streaming(HTTPBodyPump)
        /// A timeout on purpose.
        case silent
        /// The last reply is on its way.
        case finishing
        /// Closing with unread input would reset the connection, and the peer could lose the last reply.
        case draining
        case closed
    }

    /// What the deadline is for. It starts again only when this changes, never because a byte has come.
    private enum Wait: Equatable {
        case input(HTTPRequestParser.Phase)
        case output, lateAnswer, hangUp, nothing
    }

    /// More than this of unsent replies or unanswered requests makes the peer wait.
    private static let backlogBytes: Int = 64 << 10

    let socket: Socket
    private(set) var deadline: ContinuousClock.Instant?
    private let id: UInt64
    private let service: Service
    private var state: State = .reading
    private var wait: Wait?
    private var parser: HTTPRequestParser
    private var output: [UInt8] = []
    private var sent: Int = 0
    private var hasInputEnded: Bool = false

    init(id: UInt64, socket: Socket, service: Service) {
        (self.id, self.socket, self.service) = (id, socket, service)
        parser = HTTPRequestParser(limits: service.limits)
        setDeadline()
    }

    var isClosed: Bool {
        if case .closed = state { true } else { false }
    }

    /// What to poll for.
    var events: Int16 {
        let wantsInput: Bool =
            switch state {
            case .reading: output.isEmpty
            case .awaiting, .streaming: parser.unreadCount < Self.backlogBytes
            default: true
            }
        return Int16((wantsInput && !hasInputEnded ? POLLIN : 0) | (output.isEmpty ? 0 : POLLOUT))
    }

    func handle(_ ready: Int16, buffer: UnsafeMutableRawBufferPointer, writer: inout HTTPReplyWriter) {
        if ready & Int16(POLLIN) != 0 {
            switch (socket.read(into: buffer), state) {
            case (.failed, _): close()
            case (.bytes(0), _): hasInputEnded = true
            case (.bytes(let count), .reading), (.bytes(let count), .awaiting), (.bytes(let count), .streaming):
                parser.append(UnsafeRawBufferPointer(rebasing: buffer[..<count]))
            default: break
            }
        } else if ready & Int16(POLLERR | POLLHUP | POLLNVAL) != 0 {
            close()
        }
        advance(writer: &writer)
    }

    func receive(_ news: HTTPMailbox.News, writer: inout HTTPReplyWriter) {
        switch (news, state) {
        case (.outcome(let outcome), .awaiting(let head, _)): perform(outcome, for: head, writer: &writer)
        case (.piece(let piece), .streaming(let pump)): pump.write(piece, into: &output)
        case (.end(let isWhole), .streaming(let pump)):
            if isWhole { pump.write(Data(), into: &output) }
            state = isWhole && pump.keepsAlive ? .reading : .finishing
        default: return
        }
        advance(writer: &writer)
    }

    func expire(writer: inout HTTPReplyWriter) {
        guard case .input(let phase) = wait, phase != .idle else { return close() }
        let fault = HTTPFault(408, "the request's \(phase == .head ? "headers" : "body") took too long to arrive")
        perform(.reply(fault.response), for: nil, writer: &writer)
        advance(writer: &writer)
    }

    func close() {
        if case .awaiting(_, let task) = state { task.cancel() }
        if case .streaming(let pump) = state { pump.cancel() }
        if !isClosed { socket.release() }
        state = .closed
    }

    private func advance(writer: inout HTTPReplyWriter) {
        var isStarved = false
        repeat {
            while case .reading = state, !isStarved, output.count < Self.backlogBytes {
                isStarved = !answerNext(writer: &writer)
            }
            flush()
            guard case .reading = state else { break }
        } while output.isEmpty && !isStarved
        if output.isEmpty {
            switch (state, hasInputEnded) {
            case (.awaiting, _): break
            case (_, true): close()
            case (.streaming(let pump), false): pump.requestPiece()
            case (.finishing, false):
                socket.finishWriting()
                state = .draining
            default: break
            }
        }
        setDeadline()
    }

    /// Gives false if more input is needed.
    private func answerNext(writer: inout HTTPReplyWriter) -> Bool {
        do {
            switch try parser.next() {
            case .request(let head, let body):
                wait = nil
                answer(head, body: body, writer: &writer)
            case .expectsContinue:
                output += "HTTP/1.1 100 Continue\r\n\r\n".utf8
            case nil:
                guard hasInputEnded, parser.phase != .idle else { return false }
                let fault = HTTPFault(400, "the request ends too early")
                perform(.reply(fault.response), for: nil, writer: &writer)
            }
        } catch {
            perform(.reply(error.response), for: nil, writer: &writer)
        }
        return true
    }

    private func answer(_ head: HTTPHead, body: Data, writer: inout HTTPReplyWriter) {
        let request = HTTPRequest(
            method: head.method, target: head.target, headers: head.headers, body: body,
            origin: head.host.map { "http://" + $0 } ?? service.origin)
        if let outcome = service.responder.immediateOutcome(for: request) {
            return perform(outcome, for: head, writer: &writer)
        }
        let task = Task { [id, service] in
            service.mailbox.post(.news(.outcome(await service.responder.outcome(for: request)), connection: id))
        }
        state = .awaiting(head, task)
    }

    private func perform(_ outcome: HTTPOutcome, for head: HTTPHead?, writer: inout HTTPReplyWriter) {
        switch outcome {
        case .reply(let response):
            let keepsAlive = writer.write(response, to: head, into: &output)
            state = keepsAlive ? .reading : .finishing
            guard let head, HTTPReplyWriter.leavesBody(of: response, to: head) else { return }
            let pump = HTTPBodyPump(response.content, isChunked: !head.isVersion10, keepsAlive: keepsAlive) {
                [id, service] in service.mailbox.post(.news($0, connection: id))
            }
            state = .streaming(pump)
        case .timeout: state = .silent
        case .drop: state = .finishing
        }
    }

    private func flush() {
        while sent < output.count, !isClosed {
            switch socket.write(output[sent...]) {
            case .bytes(let count):
                sent += count
                if wait == .output { wait = nil }
            case .wouldBlock: return
            case .failed: close()
            }
        }
        output.removeAll(keepingCapacity: output.capacity <= Self.backlogBytes)
        sent = 0
    }

    private func setDeadline() {
        let limits = service.limits
        let next: Wait =
            switch state {
            case _ where !output.isEmpty: .output
            case .reading: .input(parser.phase)
            // A peer that has stopped sending may still be reading, or may have gone.
            case .awaiting: hasInputEnded ? .lateAnswer : .nothing
            case .finishing, .draining: .hangUp
            case .streaming, .silent, .closed: .nothing
            }
        guard next != wait else { return }
        let allowance: Duration? =
            switch next {
            case .input(.head): limits.headTimeout
            case .input(.body): limits.bodyTimeout
            case .input(.idle), .output, .lateAnswer: limits.idleTimeout
            case .hangUp: min(limits.idleTimeout, .seconds(5))
            case .nothing: nil
            }
        (wait, deadline) = (next, allowance.map { .now + $0 })
    }
}
