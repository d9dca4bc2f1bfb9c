import Foundation
import RestGenRuntime

extension FormData {
    /// Reads `multipart/form-data`. A file's bytes become base64 text, as they are in JSON.
    init(multipart body: Data, contentType: String) throws {
        func malformed(_ reason: String) -> Refusal { Refusal(status: 400, message: "the multipart body \(reason)") }
        guard let boundary = HeaderParameters(contentType)["boundary"], !boundary.isEmpty else {
            throw malformed("has no boundary in its Content-Type")
        }
        let (text, delimiter) = (Data("\r\n".utf8) + body, Data("\r\n--\(boundary)".utf8))
        guard var position = text.range(of: delimiter)?.upperBound else {
            throw malformed("does not hold its boundary")
        }
        self.init()
        while !text[position...].starts(with: "--".utf8) {
            guard let end = text.range(of: delimiter, in: position..<text.endIndex) else {
                throw malformed("ends inside a part")
            }
            guard let blank = text.range(of: Data("\r\n\r\n".utf8), in: position..<end.lowerBound) else {
                throw malformed("has a part without headers")
            }
            let disposition = String(decoding: text[position..<blank.lowerBound], as: UTF8.self).components(
                separatedBy: "\r\n"
            )
            .first { $0.lowercased().hasPrefix("content-disposition:") }
            let parameters = HeaderParameters(disposition ?? "")
            guard let name = parameters["name"] else { throw malformed("has a part without a name") }
            let content = text[blank.upperBound..<end.lowerBound]
            let value =
                parameters.fileName == nil ? String(decoding: content, as: UTF8.self) : content.base64EncodedString()
            // A sender escapes only what a quoted name cannot hold, so any other `%` stands for itself.
            fields.append((PercentEncoding.decoded(name.utf8) { $0 < 0x20 || $0 == 0x22 || $0 == 0x5C }, value))
            position = end.upperBound
        }
    }
}
