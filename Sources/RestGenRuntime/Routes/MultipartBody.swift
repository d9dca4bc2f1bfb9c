import Foundation

/// Fields written as `multipart/form-data`.
struct MultipartBody {
    private(set) var data: Data = Data()
    private let boundary: String = "restgen-" + UUID().uuidString

    var contentType: String { "multipart/form-data; boundary=\(boundary)" }

    init(_ fields: [FormFields.Field]) throws {
        for field in fields {
            write("--\(boundary)\r\nContent-Disposition: form-data; name=\(Self.quoted(field.name))")
            // Servers take a part without a file name for text.
            if let file = field.file { write("; filename=\(Self.quoted(file.name ?? "file"))") }
            if let type = field.file?.contentType ?? field.contentType
                ?? field.file.map({ _ in "application/octet-stream" })
            {
                guard !type.utf8.contains(where: { $0 < 0x20 }) else {
                    throw ValueFault("the content type of '\(field.name)' holds a control character")
                }
                write("\r\nContent-Type: \(type)")
            }
            write("\r\n\r\n")
            data.append(field.file?.data ?? Data(field.texts.joined(separator: ",").utf8))
            write("\r\n")
        }
        write("--\(boundary)--\r\n")
    }

    private mutating func write(_ text: String) { data.append(contentsOf: text.utf8) }

    /// Escapes as browsers do, and the backslash too, which some servers would let escape the closing quote.
    private static func quoted(_ name: String) -> String {
        var text = ""
        for scalar in name.unicodeScalars {
            let isSafe = scalar.value >= 0x20 && scalar != "\"" && scalar != "\\"
            text += isSafe ? String(scalar) : PercentEncoding.escape(String(scalar))
        }
        return "\"\(text)\""
    }
}
