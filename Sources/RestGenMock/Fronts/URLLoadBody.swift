import Foundation
import RestGenHTTPServer

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// A request's body as URLSession hands it over. A stream is read once, by one thread.
enum URLLoadBody: @unchecked Sendable {
    case data(Data)
    case stream(InputStream)

    init(of request: URLRequest) {
        self = request.httpBody.map(Self.data) ?? request.httpBodyStream.map(Self.stream) ?? .data(Data())
    }

    func read() async throws(URLError) -> Data {
        if case .data(let data) = self { return data }
        // A stream blocks until its writer writes, which may need the cooperative pool.
        return try await withCheckedContinuation { continuation in
            DispatchQueue.global().async { continuation.resume(returning: drain()) }
        }.get()
    }

    private func drain() -> Result<Data, URLError> {
        guard case .stream(let stream) = self else { return .success(Data()) }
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
