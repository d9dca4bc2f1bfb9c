/// A way into a JSON value, such as `a.b`, `a[0].b`, `[1]` or `a[-1]`. A backslash makes the next character literal.
public struct JSONPath: Hashable, Sendable, CustomStringConvertible {
    /// One move: to a member of an object, or to an item of an array (from its end if negative).
    public enum Step: Hashable, Sendable {
        case key(String)
        case index(Int)
    }

    /// Text that is not a path.
    public struct SyntaxError: Error, Hashable, Sendable, CustomStringConvertible {
        let text: String
        package let reason: String
        public var description: String { "'\(text)' is not a path: \(reason)" }
    }

    /// Writing pads an array up to an index, so an index is bounded.
    package static let indexLimit: Int = 9999
    package static let stepLimit: Int = 32

    /// The moves, from the outside in. None means the value itself.
    public var steps: [Step]

    /// A path of exactly these steps.
    public init(steps: [Step]) { self.steps = steps }

    /// The path of one member, whatever characters its key has.
    public init(key: String) { steps = [.key(key)] }

    /// Reads a path from its text.
    public init(parsing text: String) throws(SyntaxError) {
        var rest = Array(text.utf8)[...]
        steps = []
        repeat {
            guard steps.count < Self.stepLimit else {
                throw SyntaxError(text: text, reason: "it has more than \(Self.stepLimit) steps")
            }
            if rest.first == UInt8(ascii: "[") {
                steps.append(.index(try Self.index(from: &rest, of: text)))
            } else if steps.isEmpty || rest.popFirst() == UInt8(ascii: ".") {
                steps.append(.key(try Self.key(from: &rest, of: text)))
            } else {
                throw SyntaxError(text: text, reason: "'.' or '[' must follow ']'")
            }
        } while !rest.isEmpty
    }

    public var description: String {
        var text = ""
        for (position, step) in steps.enumerated() {
            switch step {
            case .index(let index): text += "[\(index)]"
            case .key(let key):
                if position > 0 { text += "." }
                for scalar in key.unicodeScalars {
                    if scalar == "." || scalar == "[" || scalar == "\\" { text += "\\" }
                    text.unicodeScalars.append(scalar)
                }
            }
        }
        return text
    }

    private static func index(from rest: inout ArraySlice<UInt8>, of text: String) throws(SyntaxError) -> Int {
        guard let end = rest.firstIndex(of: UInt8(ascii: "]")) else {
            throw SyntaxError(text: text, reason: "a '[' has no ']'")
        }
        guard let index = Int(String(decoding: rest[..<end].dropFirst(), as: UTF8.self)),
            index.magnitude <= indexLimit
        else { throw SyntaxError(text: text, reason: "an index is a whole number of at most \(indexLimit)") }
        rest = rest[(end + 1)...]
        return index
    }

    private static func key(from rest: inout ArraySlice<UInt8>, of text: String) throws(SyntaxError) -> String {
        var key: [UInt8] = []
        while let byte = rest.first, byte != UInt8(ascii: "."), byte != UInt8(ascii: "[") {
            rest.removeFirst()
            guard let literal = byte == UInt8(ascii: "\\") ? rest.popFirst() : byte else {
                throw SyntaxError(text: text, reason: "it ends with a backslash")
            }
            key.append(literal)
        }
        guard !key.isEmpty else { throw SyntaxError(text: text, reason: "a key is missing") }
        return String(decoding: key, as: UTF8.self)
    }
}
