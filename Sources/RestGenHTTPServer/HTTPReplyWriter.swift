import Foundation
import RestGenRuntime

/// Turns replies into bytes. It alone decides their framing, whatever headers they carry.
struct HTTPReplyWriter {
    private var second: Int = -1
    private var dateLine: [UInt8] = []

    /// Gives whether the connection stays open. `head` is nil for a request that could not be read.
    ///
    /// A body that is a sequence is left to the caller.
    mutating func write(_ response: RESTResponse, to head: HTTPHead?, into output: inout [UInt8]) -> Bool {
        guard (200...999).contains(response.status) else {
            let fault = HTTPFault(500, "the mock answered with \(response.status), which cannot end a request")
            return write(fault.response, to: head, into: &output)
        }
        var keepsAlive = head?.keepsAlive ?? false
        output += (Self.statusLines[response.status] ?? "HTTP/1.1 \(response.status) \r\n").utf8
        var hasDate = false
        for (name, value) in response.headers where HTTPHead.isToken(name.utf8) {
            if RESTHeaders.isSameName(name, "Connection") {
                if HTTPHead.items(of: value).contains("close") { keepsAlive = false }
            } else if !Self.isFraming(name) {
                hasDate = hasDate || RESTHeaders.isSameName(name, "Date")
                output += name.utf8
                output += ": ".utf8
                let start = output.count
                output += value.utf8
                for index in start..<output.count where HTTPHead.isControl(output[index]) { output[index] = 0x20 }
                output += "\r\n".utf8
            }
        }
        if !hasDate { output += currentDateLine() }
        let hasContent = response.status != 204 && response.status != 304
        let body = response.content.data
        if hasContent, let body {
            output += "Content-Length: ".utf8
            output += body.count.description.utf8
            output += "\r\n".utf8
        } else if hasContent, head?.isVersion10 == false {
            output += "Transfer-Encoding: chunked\r\n".utf8
        } else if hasContent {
            keepsAlive = false
        }
        if !keepsAlive {
            output += "Connection: close\r\n".utf8
        } else if head?.isVersion10 == true {
            output += "Connection: keep-alive\r\n".utf8
        }
        output += "\r\n".utf8
        if hasContent, head?.method != .head { body?.withUnsafeBytes { output += $0 } }
        return keepsAlive
    }

    /// Whether `write` leaves a body to be sent.
    static func leavesBody(of response: RESTResponse, to head: HTTPHead) -> Bool {
        (200...999).contains(response.status) && response.status != 204 && response.status != 304
            && head.method != .head && response.content.data == nil
    }

    private static func isFraming(_ name: String) -> Bool {
        RESTHeaders.isSameName(name, "Content-Length") || RESTHeaders.isSameName(name, "Transfer-Encoding")
    }

    private mutating func currentDateLine() -> [UInt8] {
        let now = time(nil)
        if now != second, let pattern = Self.datePattern, let timestamp = Timestamp(Date()) {
            (second, dateLine) = (now, Array("Date: \(pattern.text(for: timestamp))\r\n".utf8))
        }
        return dateLine
    }

    private static let datePattern: DatePattern? = try? DatePattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'")

    private static let statusLines: [Int: String] = reasons.reduce(into: [:]) {
        $0[$1.key] = "HTTP/1.1 \($1.key) \($1.value)\r\n"
    }

    private static let reasons: KeyValuePairs<Int, String> = [
        200: "OK", 201: "Created", 202: "Accepted", 204: "No Content", 206: "Partial Content",
        301: "Moved Permanently", 302: "Found", 303: "See Other", 304: "Not Modified", 307: "Temporary Redirect",
        308: "Permanent Redirect", 400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found",
        405: "Method Not Allowed", 406: "Not Acceptable", 408: "Request Timeout", 409: "Conflict", 410: "Gone",
        412: "Precondition Failed", 413: "Content Too Large", 415: "Unsupported Media Type",
        416: "Range Not Satisfiable",
        417: "Expectation Failed", 421: "Misdirected Request", 422: "Unprocessable Content", 429: "Too Many Requests",
        431: "Request Header Fields Too Large", 500: "Internal Server Error", 501: "Not Implemented",
        502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout", 505: "HTTP Version Not Supported",
    ]
}
