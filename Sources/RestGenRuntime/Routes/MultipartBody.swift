import Foundation

/// Fields written as `multipart/form-data`. A large body is put together on disk.
struct MultipartBody {
    private(set) var spool: Spool = Spool()
    private let boundary: String = "restgen-" + UUID().uuidString

    var contentType: String { "multipart/form-data; boundary=\(boundary)" }

    init(_ fields: [FormFields.Field]) throws {
        for field in fields {
            try write("--\(boundary)\r\nContent-Disposition: form-data; name=\(Self.quoted(field.name))")
            // Servers take a part without a file name for text.
            if let file = field.file { try write("; filename=\(Self.quoted(file.name ?? "file"))") }
            if let type = field.file?.contentType ?? field.contentType
                ?? field.file.map({ _ in "application/octet-stream" })
            {
                guard !type.utf8.contains(where: { $0 < 0x20 }) else {
                    throw ValueFault("the content type of '\(field.name)' holds a control character")
                }
                try write("\r\nContent-Type: \(type)")
            }
            try write("\r\n\r\n")
            if let next = try field.file?.content.refreshed().pieces() {
                while let piece = try next() { try spool.append(piece) }
            } else {
                try write(field.texts.joined(separator: ","))
            }
            try write("\r\n")
        }
        try write("--\(boundary)--\r\n")
    }

    private mutating func write(_ text: String) throws { try spool.append(Data(text.utf8)) }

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
