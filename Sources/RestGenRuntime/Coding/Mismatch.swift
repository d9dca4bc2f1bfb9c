/// A value that is not what a coder expects. It holds an offset, not a path, so that reading tracks no path.
struct Mismatch: Error {
    let offset: Int
    let expected: String
    /// Whether the error may quote the value. Text is quoted only where its spelling is the fault.
    let quotesValue: Bool
    /// The path, from the value at `offset`, of a required value that is not there.
    let missing: JSONPath?
    /// What a transformer threw.
    let cause: (any Error)?
    /// Whether the value is in a secret field, so that not even a number is quoted.
    var isSecret: Bool = false

    init(
        at offset: Int, expected: String, quotesValue: Bool = false, missing: JSONPath? = nil, cause: (any Error)? = nil
    ) {
        self.offset = offset
        self.expected = expected
        self.quotesValue = quotesValue
        self.missing = missing
        self.cause = cause
    }

    static func oneOf(_ values: [some Any]) -> String {
        "one of " + values.prefix(12).map { String(reflecting: $0) }.joined(separator: ", ")
            + (values.count > 12 ? ", …" : "")
    }
}
