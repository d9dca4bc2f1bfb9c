import Foundation
import RestGenRuntime

extension RoutedRequest {
    /// The part of a `file` reply that the request's `Range` asks for. Any other reply stays as it is.
    package func ranged(_ whole: RESTResponse) -> RESTResponse {
        guard let result = route?.result, result.shape.core == .scalar(.file), route?.method == "GET",
            whole.status == 200, let data = whole.content.data
        else { return whole }
        var reply = whole
        reply.headers["Accept-Ranges"] = "bytes"
        let validators = [
            whole.headers["ETag"].flatMap { $0.hasPrefix("W/") ? nil : $0 }, whole.headers["Last-Modified"],
        ]
        guard request.method == .get, request.headers["If-Range"].map({ validators.contains($0) }) ?? true,
            let range = request.headers["Range"].flatMap({ Self.range($0, of: data.count) })
        else { return reply }
        guard !range.isEmpty else {
            return response(
                status: 416, message: "the range is outside the file's \(data.count) bytes",
                headers: ["Content-Range": "bytes */\(data.count)"])
        }
        reply.status = 206
        reply.headers["Content-Range"] = "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(data.count)"
        reply.headers["Content-Length"] = nil
        reply.body = Data(data.dropFirst(range.lowerBound).prefix(range.count))
        return reply
    }

    /// Empty if none of the bytes exist. Nil for several ranges or a malformed one, which a server may ignore.
    private static func range(_ header: String, of count: Int) -> Range<Int>? {
        let ends = header.dropFirst("bytes=".count).split(separator: "-", omittingEmptySubsequences: false)
        guard header.lowercased().hasPrefix("bytes="), ends.count == 2 else { return nil }
        if ends[0].isEmpty { return Int(ends[1]).map { max(count - $0, 0)..<count } }
        guard let first = Int(ends[0]), let last = ends[1].isEmpty ? Int.max : Int(ends[1]), first <= last else {
            return nil
        }
        return first < count ? first..<min(last, count - 1) + 1 : count..<count
    }
}
