import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension URLRequest {
    /// A stream can be read only once.
    func wholeBody() async throws -> Data? {
        guard httpBodyStream != nil else { return httpBody }
        // A stream blocks until its writer writes, which may need the cooperative pool.
        return try await withCheckedThrowingContinuation { continuation in
            DispatchQueue.global().async { continuation.resume(with: Result(catching: drain)) }
        }
    }

    private func drain() throws -> Data? {
        guard let stream = httpBodyStream else { return nil }
        let limit = HTTPLimits().bodyBytes
        var (data, buffer) = (Data(), [UInt8](repeating: 0, count: 64 << 10))
        if stream.streamStatus == .notOpen { stream.open() }
        defer { stream.close() }
        while data.count <= limit {
            let count = stream.read(&buffer, maxLength: buffer.count)
            guard count >= 0 else { throw URLLoad.failure(.cannotOpenFile, "the body cannot be read") }
            if count == 0 { return data }
            data.append(buffer, count: count)
        }
        throw URLLoad.failure(.dataLengthExceedsMaximum, "the body is larger than \(limit) bytes")
    }
}
