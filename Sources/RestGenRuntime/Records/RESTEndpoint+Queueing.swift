import Foundation

/// What an outbox needs of an endpoint.
extension RESTEndpoint {
    /// Says that the server answers a repeat of this header's value with its first reply, for so many seconds.
    @_spi(Generated) public func idempotent(by header: String, lifetime: Double) -> RESTEndpoint {
        with { $0.idempotency = (header, lifetime) }
    }

    /// Whether it must read its record first, and has no route for that.
    package var cannotRead: Bool { readsFirst && recordWrite.get == nil }

    package var bodyType: (any RESTModel.Type)? { (body?.value as? any RESTModel).map { type(of: $0) } }

    /// The values in its path and its query.
    package var texts: [String] { template.values.values + parameters.fields.flatMap(\.texts) }

    /// The endpoint with a record's real key in place of its provisional one.
    package func replacing(_ provisional: String, with key: String) -> RESTEndpoint {
        with {
            $0.template = PathTemplate(
                literal: path.replacing(provisional, with: PercentEncoding.escape(key)) + "?" + template.query,
                values: template.values.mapValues { $0 == provisional ? key : $0 })
            $0.parameters.replace(provisional, with: key)
        }
    }

    /// A GET of its path, which shows whether the server is there.
    package var probe: RESTEndpoint { with { ($0.method, $0.body, $0.effect) = (.get, nil, nil) } }
}

extension StoredCall {
    package mutating func replace(_ provisional: String, with key: JSONValue) throws {
        let text = key.scalarText ?? ""
        // A key such as ".." must not make the path name something else.
        guard !["", ".", ".."].contains(text) else {
            throw RESTError(.decoding, "the server's key cannot be part of a path")
        }
        path = path.replacing(provisional, with: PercentEncoding.escape(text))
        query = query.replacing(provisional, with: PercentEncoding.escape(text))
        values = values.mapValues { $0 == provisional ? text : $0 }
        body = body?.replacing(provisional, with: key)
    }

    /// Whether the two differ in no more than their bodies.
    package func hasRoute(of other: StoredCall) -> Bool {
        method == other.method && path == other.path && settings == other.settings
    }

    /// Every value in its path and its body.
    package var texts: [String] { values.values + bodyTexts }

    /// Every value in its body, and the words of each, since a transformer can put keys in a list or a URL.
    package var bodyTexts: [String] {
        (body?.scalarTexts ?? []).flatMap { text in
            [text] + text.split { !$0.isLetter && !$0.isNumber && $0 != "-" }.map(String.init)
        }
    }
}

extension JSONValue {
    /// The value with a key wherever a number spells the provisional one, or a string holds it.
    package func replacing(_ provisional: String, with key: JSONValue) -> JSONValue {
        switch self {
        case .array(let items): .array(items.map { $0.replacing(provisional, with: key) })
        case .object(let members):
            .object(JSONObject(members.map { ($0.key, $0.value.replacing(provisional, with: key)) }))
        case .string(let text): .string(text.replacing(provisional, with: key.scalarText ?? ""))
        default: scalarText == provisional ? key : self
        }
    }

    package var scalarTexts: [String] {
        var (pending, texts) = ([self], [String]())
        while let value = pending.popLast() {
            pending += value.array ?? value.object?.values ?? []
            if let text = value.scalarText { texts.append(text) }
        }
        return texts
    }
}

extension RESTValue {
    /// A value of this type that says nothing: empty, zero, the first case, or now.
    package static var restStandIn: Self? { restCoder.standIn(depth: 0) }
}

extension RESTFile {
    /// A file of these pieces, which is on disk if it is large.
    package init(name: String?, contentType: String?, pieces: () throws -> Data?) throws {
        var spool = Spool()
        while let piece = try pieces() { try spool.append(piece) }
        self.init(content: spool.body, name: name, contentType: contentType)
    }

    /// A function that gives the next piece of it.
    package func pieces() throws -> () throws -> Data? { try content.refreshed().pieces() }
}
