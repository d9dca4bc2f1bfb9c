/// The state of one encoding.
struct WireWriter: ~Copyable {
    var json: JSONWriter = JSONWriter()
    /// How much deeper the current stack lets the coders go.
    var allowance: Int
    /// If not nil, each file is written as a marker and kept here under it, for a multipart body.
    var files: [String: RESTFile]?

    /// Whether secret fields are left out.
    var omitsSecrets: Bool = false

    /// `work` may run twice, the second time on a larger stack.
    static func run<Output>(collectsFiles: Bool, _ work: (inout WireWriter) throws -> Output) throws -> Output {
        do {
            return try DeepRecursion.run { nesting in
                var writer = WireWriter(allowance: nesting.remaining, files: collectsFiles ? [:] : nil)
                return try work(&writer)
            }
        } catch let error as Nesting.TooDeep {
            throw RESTEncodingError(reason: error.description)
        }
    }

    mutating func descend() throws {
        guard allowance > 0 else { throw Nesting.TooDeep() }
        allowance -= 1
    }

    mutating func ascend() { allowance += 1 }

    /// Takes back the value that was written from `start` on, as a tree.
    mutating func takeValue(from start: Int) throws -> JSONValue {
        defer { json.count = start }
        return try JSONValue(
            parsing: UnsafeRawBufferPointer(UnsafeMutableBufferPointer(rebasing: json.bytes[start...])))
    }
}

extension JSONWriter {
    /// Gives false, and writes nothing, for an infinity or NaN.
    mutating func double(_ value: Double) -> Bool {
        if abs(value) < 1e15, value == value.rounded(.towardZero) {
            integer(Int64(value))
        } else if value.isFinite {
            raw(value.description)
        }
        return value.isFinite
    }
}
