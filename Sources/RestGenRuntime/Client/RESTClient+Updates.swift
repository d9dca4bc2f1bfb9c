/// Updates that must not erase what they do not name.
extension RESTClient {
    /// Sends the fields in which two copies of a record differ, and gives the record as the server then has it.
    @_spi(Generated)
    public func save<Patch: RESTPatch>(
        _ edited: Patch.Resource, from original: Patch.Resource, by route: (Patch) -> any RESTEndpointRoute
    ) async throws -> Patch.Resource {
        guard let endpoint = try RESTEndpoint.editing(original, to: edited, by: route) else { return original }
        return try await saved(in: try await exchange(endpoint), over: original)
    }

    /// If neither the reply nor a `get` gives the record, it is `original` with what was sent.
    package func saved<Record: RESTModel>(in exchange: Exchange, over original: Record) async throws -> Record {
        let endpoint = exchange.endpoint
        if endpoint.effect?.repliesWithRecord == true {
            if !exchange.response.isEmpty, let record = try decode(Record?.self, in: exchange) { return record }
            // A patch may have changed the key, after which the old one finds nothing.
            let patched = try endpoint.patched(original)
            guard let get = endpoint.recordWrite.get, get.endpoint.effect != nil,
                (patched as? any RESTRecord)?.restAnyKey.restText == (original as? any RESTRecord)?.restAnyKey.restText
            else { return patched }
            return try await fetch(get, after: exchange)
        }
        return try endpoint.patched(original)
    }

    /// Reads the record, and sends the body laid over it. If the record has changed in between, it starts again.
    func overwrite(_ endpoint: RESTEndpoint, accept: String) async throws -> Exchange {
        let request = try endpoint.makeRequest(baseURL: baseURL, defaultHeaders: headers, accept: accept)
        let isWhole = endpoint.recordWrite.replacesRecord
        guard let get = endpoint.recordWrite.get?.endpoint else {
            let message =
                "the update could erase what it does not name, and the resource has no 'get' to read that first; add one"
                + (isWhole ? ", or say 'merges: true' if the server keeps what a PUT leaves out" : "")
            throw RESTError(.invalidRequest, message, request: request)
        }
        // Servers weaken or respell the ETag of a compressed reply.
        let read = get.unreported.cachePolicy(.reloadIgnoringLocalCacheData).header("Accept-Encoding", "identity")
        return try await state.writes.pass(as: request.url.withoutQueryOrUser) {
            var refused: [String] = []
            while true {
                let found = try await exchange(read)
                var write = endpoint
                write.recordWrite.stored = try found.value(JSONValue.self)
                guard let stored = write.recordWrite.stored, stored.object != nil || stored.array != nil else {
                    throw found.error(.decoding, "the reply is not a record, so the update was not sent")
                }
                guard isWhole, request.headers["If-Match"] == nil, let tag = found.response.headers["ETag"],
                    !tag.hasPrefix("W/")
                else { return try await exchange(write, accept: accept) }
                do {
                    return try await exchange(write.header("If-Match", tag), accept: accept)
                } catch let error as RESTError where error.status == 412 && refused.count < 3 && !refused.contains(tag)
                {
                    refused.append(tag)
                }
            }
        }
    }
}

extension RESTEndpoint {
    /// The record with what the body's patch sets.
    package func patched<Record: RESTModel>(_ record: Record) throws -> Record {
        try record.updated(with: sentPatch ?? [:])
    }
}
