import RestGenRuntime

/// What an action has to say, before serializers and envelopes.
struct ActionResult {
    enum Content {
        case nothing
        case record(JSONValue)
        case records([JSONValue])
        /// An example or a synthesised value, already in the route's wire form.
        case value(JSONValue)
        case stream(EventLog)
    }

    var content: Content
    var headers: RESTHeaders = RESTHeaders()
    /// Those of the call's own query parameters that had their effect.
    var appliedParameters: Set<String> = []
    /// What the body says about its page, beside the list.
    var members: [(path: JSONPath, value: JSONValue)] = []
    /// For each record of `content`, the related records that go inside it. Empty if none were asked for.
    var embedded: [[(path: JSONPath, value: JSONValue)]] = []
    /// The related records that go in lists of their own, from the reply's root.
    var beside: [(path: JSONPath, records: [JSONValue])] = []
}
