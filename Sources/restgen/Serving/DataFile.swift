import RestGenCommandLine
import RestGenJSON
import RestGenMock
import RestGenSchema

/// The file of `--data`: one JSON object of collections.
struct DataFile {
    /// In the form of a schema's diagnostics.
    struct Fault: Error, CustomStringConvertible {
        let description: String

        init(_ message: String, at place: String) { description = "\(place): error: \(message)".printable }
    }

    let json: JSONValue
    private let path: String
    private let bytes: [UInt8]

    init(path: String) throws {
        let contents = try InputFile.bytes(at: path, limit: 256 << 20)
        self.path = path
        bytes = contents.starts(with: [0xEF, 0xBB, 0xBF]) ? Array(contents.dropFirst(3)) : contents
        do {
            json = try bytes.withUnsafeBytes { try JSONValue(parsing: $0) }
        } catch let error as JSONSyntaxError {
            throw Fault(error.reason, at: "\(path):\(error.line):\(error.column)")
        } catch {
            throw Fault("\(error)", at: path)
        }
        guard json.object != nil else {
            throw Fault("expected one object of collections, such as {\"posts\": []}", at: "\(path):1:1")
        }
    }

    /// The error at the line of the record or collection that it starts with; nil if it is about none of them.
    func fault(for error: MockError) -> Fault? {
        let text = error.description
        for name in json.object?.keys ?? [] where text.hasPrefix(name + "[") || text.hasPrefix("'\(name)'") {
            let index = Int(text.dropFirst(name.count + 1).prefix { $0 != "]" })
            let start = index.flatMap { offset(of: [.key(name), .index($0)]) } ?? offset(of: [.key(name)]) ?? 0
            let lines = bytes[..<start].split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
            let column = String(decoding: lines.last ?? [], as: UTF8.self).count + 1
            return Fault(text, at: "\(path):\(lines.count):\(column)")
        }
        return nil
    }

    private func offset(of steps: [JSONPath.Step]) -> Int? {
        bytes.withUnsafeBytes { buffer in
            var reader = JSONReader(buffer)
            guard (try? reader.seek(JSONPath(steps: steps))) == true, (try? reader.peek()) != nil else { return nil }
            return reader.offset
        }
    }
}
