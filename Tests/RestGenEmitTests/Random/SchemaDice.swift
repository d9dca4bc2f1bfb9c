import RestGenJSON
import RestGenTestSupport

/// The random choices that a schema is made from. It is a class so that choices can be nested in one expression.
final class SchemaDice {
    private static let words: [String] = """
        name title count user_id userId UserID html_url created-at kind value data json id2 2fa +1 -1 * $ref @type a.b \
        é 名前 👍 _ __ default class self Self init Type type Protocol Any in is as try throws async await nil true none \
        some null unknown rawValue description hashValue hash encode extra fixture restMapping client path method \
        query body headers list all get save sort page pageSize recipe options id ID draft patch String Int Date URL \
        Error Task Result Array Optional Swift Foundation Key Draft Patch Query Route Client Codable Sendable \
        inout let var operator subscript static repeat each consuming borrowing isolated sending actor
        """.split(separator: " ").map(String.init)
    private static let texts: [String] = [
        "plain", "", "a \"b\" \\(c)", "*/ /* \"\"\"#", "two\nlines\r", "{{x}} `y`", "\u{202E}\u{2028}é👍",
    ]

    private var generator: SeededGenerator

    init(seed: UInt64) { generator = SeededGenerator(seed: seed) }

    func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &generator) }
    func oneIn(_ count: Int) -> Bool { number(1...count) == 1 }
    func pick<Value>(_ values: [Value]) -> Value { values[number(0...values.count - 1)] }
    func text() -> JSONValue { .string(pick(Self.texts)) }

    /// Different names, many of which mean something to Swift or to the runtime.
    func names(_ count: ClosedRange<Int>) -> [String] {
        Array(Self.words.shuffled(using: &generator).prefix(number(count)))
    }

    /// Each of the members, with a chance of one in `count`.
    func some(of members: JSONObject, oneIn count: Int) -> JSONObject {
        JSONObject(members.filter { _ in oneIn(count) }.map { ($0.key, $0.value) })
    }
}
