import Foundation

/// Writes an entry for each request and each outcome, with credentials hidden.
public struct RESTLoggingPlugin: RESTPlugin {
    /// How much an entry shows.
    #if compiler(>=6.3)
        @nonexhaustive
    #endif
    public enum Detail: Comparable, Sendable {
        /// The method, URL, status, size and time.
        case summary
        /// Headers too.
        case headers
        /// JSON and form bodies too. Others are shown by their size.
        case bodies
    }

    /// A header, parameter or field is hidden if its name holds one of these, whatever its case and punctuation.
    public var secretWords: [String] = SecretNames.words

    private let detail: Detail
    private let write: @Sendable (String) -> Void

    /// Prints each entry unless `write` is given.
    public init(_ detail: Detail = .summary, write: @escaping @Sendable (String) -> Void = { print($0) }) {
        self.detail = detail
        self.write = write
    }

    public func intercept(_ request: RESTRequest, next: Next) async throws -> RESTResponse {
        let redactor = Redactor(request: request, words: secretWords)
        let title = "\(request.method) \(redactor.text(of: request.url))"
        func log(_ line: String, _ headers: RESTHeaders, _ content: RESTBody?) {
            var lines = [line]
            if detail >= .headers { lines += redactor.lines(of: headers) }
            if detail >= .bodies, let content, let count = content.count, count > 0 {
                lines.append(
                    content.bytes.map { redactor.text(of: $0, type: headers["Content-Type"]) } ?? "(\(count) bytes)")
            }
            write(redactor.scrubbing(lines.joined(separator: "\n    ")))
        }
        log("--> \(title)", request.headers, request.content)
        let start = ContinuousClock.now
        do {
            let response = try await next(request)
            let time = Int((ContinuousClock.now - start) / .milliseconds(1))
            log(
                "<-- \(response.status) \(title) (\(response.size), \(time) ms)", response.headers,
                response.content)
            return response
        } catch {
            log("<-- failed \(title): \((error as? RESTError)?.message ?? "\(type(of: error))")", RESTHeaders(), nil)
            throw error
        }
    }
}
