import Testing

/// What people write who come from Swift, TypeScript, SQL or OpenAPI.
@Suite struct HabitTests {
    @Test(arguments: [
        ("{title: string}", "a resource's fields go under 'fields'"),
        ("{fields: {a: [String: Int]}}", "write map<T> for a dictionary"),
        ("{fields: {a: {street: string}}}", "write {fields: {...}} for an object"),
        ("{fields: {a: {type: int, required: true}}}", "a value is required unless its type ends in '?'"),
        ("{fields: {a: int}, routes: {like: {method: POST}}}", "write 'route: METHOD /path'"),
        ("{fields: {a: timestamp}}", "did you mean 'datetime'?"),
        ("{fields: {a: Int32}}", "did you mean 'int'?"),
        ("{fields: {a: Date?}}", "write 'datetime' for Swift's Date"),
        ("{fields: {summary?: string}}", "put the '?' after the type"),
    ])
    func aHabitIsToldWhatToWrite(resource: String, advice: String) {
        let messages = Loading.messages("resources: {Post: \(resource)}")
        #expect(messages.contains { $0.contains(advice) }, "\(messages)")
    }

    @Test func whatIsMeantGetsNoWarning() {
        let fields = "{valid?: bool, why?: {type: string, from: why?}, day: date, own: Date}"
        #expect(Loading.messages("{types: {Date: string}, resources: {Post: {fields: \(fields)}}}") == [])
    }
}
