import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension URLRequest {
    /// A stream can be read only once.
    func wholeBody() async throws(URLError) -> Data? {
        guard httpBodyStream != nil else { return httpBody }
        // A stream blocks until its writer writes, which may need the cooperative pool.
        return try await withCheckedContinuation { continuation in
            DispatchQueue.global().async { continuation.resume(returning: drain()) }
        }.get()
    }

    private func drain() -> Result<Data, URLError> {
        guard let stream = httpBodyStream else { return .success(Data()) }
        let limit = HTTPLimits().bodyBytes
        var (data, buffer) = (Data(), [UInt8](repeating: 0, count: 64 << 10))
        if stream.streamStatus == .notOpen { stream.open() }
        defer { stream.close() }
        while data.count <= limit {
            let count = stream.read(&buffer, maxLength: buffer.count)
            guard count >= 0 else { return .failure(URLLoad.failure(.cannotOpenFile, "the body cannot be read")) }
            if count == 0 { return .success(data) }
            data.append(buffer, count: count)
        }
        return .failure(URLLoad.failure(.dataLengthExceedsMaximum, "the body is larger than \(limit) bytes"))
    }
}
