import RestGenRuntime

extension UnitOfWork {
    /// Lists records as they would be after a save of the pending updates and deletes.
    ///
    /// The server applies `query`. `isIncluded` and `precedes` run here, and with `precedes` every page is read;
    /// otherwise only as many as `limit` takes.
    public func fetch<Service: RESTResourceService>(
        _ service: Service, _ query: Service.Query? = nil, where isIncluded: (Service.Resource) -> Bool = { _ in true },
        sortedBy precedes: ((Service.Resource, Service.Resource) -> Bool)? = nil, limit: Int? = nil
    ) async throws -> [Service.Resource] where Service.Resource: RESTResource {
        typealias Model = Service.Resource
        let limit = limit ?? .max
        guard limit > 0 else { return [] }
        let target = WorkTarget(service, in: store)
        let query = query.flatMap { $0 as? any RESTValue }
        let rules = QueryRules<Model>(query: query)

        var stored: [Model] = []
        var seen: Set<RecordName> = []
        // An edited record may sort past the limit, so only the others count towards it.
        var untouched = 0
        var page: RESTPage<Model>? = try await target.client.page(target.routes.listEndpoint(query: query))
        while let current = page {
            for record in current {
                let name = target.name(record.restKey)
                guard seen.insert(name).inserted else { continue }
                stored.append(record)
                if precedes == nil, changesByRecord[name] == nil, isIncluded(record) { untouched += 1 }
            }
            page = untouched < limit ? try await current.anyNext() : nil
        }
        store.settle()

        var records = stored.compactMap { record in
            overlay(record, at: target).flatMap { rules.excludes($0, listedAs: record) ? nil : $0 }
        }
        let edits = pendingChanges.compactMap { $0.operation as? Amendment<Model> }.filter {
            $0.scope == target.scope
        }
        if rules.isDecidable {
            let unseen = edits.filter { $0.subject.map(seen.contains) == false }
            records += unseen.map(\.edited).filter { rules.matches($0) }
        }
        records = records.filter(isIncluded)
        if rules.isSorted, !edits.isEmpty { records.sort { rules.precedes($0, $1) } }
        if let precedes { records.sort(by: precedes) }
        return Array(records.prefix(limit))
    }

    /// One record with its pending edits. Nil if it is to be deleted, or the server lacks it.
    public func fetch<Service: RESTResourceService>(
        _ service: Service, key: Service.Resource.Key
    ) async throws -> Service.Resource? where Service.Resource: RESTResource {
        let target = WorkTarget(service, in: store)
        defer { store.settle() }
        do {
            return overlay(try await target.get(key), at: target)
        } catch let error as RESTError where error.isAbsence {
            return nil
        }
    }

    /// Moves a pending update onto what the server has now, so that it still sends only its own fields.
    private func overlay<Model: RESTResource>(_ record: Model, at target: WorkTarget<Model>) -> Model? {
        let name = target.name(record.restKey)
        snapshots[name] = record
        guard let change = changesByRecord[name] else { return record }
        guard let amendment = change.operation as? Amendment<Model> else { return nil }
        let merged = record.merging(amendment.edited, from: amendment.original ?? record)
        if change.state != .saving { (amendment.original, amendment.edited, change.value) = (record, merged, merged) }
        return merged
    }
}
