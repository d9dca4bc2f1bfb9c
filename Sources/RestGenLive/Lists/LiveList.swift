import RestGenRuntime

/// The records of a query. It loads pages on demand, and follows creates, updates and deletes.
public final class LiveList<Model: RESTRecord>: LiveSource, LiveValueSource {
    var routes: RESTResourceRoutes<Model>
    var rules: QueryRules<Model>
    var endpoint: Result<RESTEndpoint, any Error>
    var archiveKey: String

    var members: ListMembers<Model> = ListMembers()
    /// The record that keeps this list as its children.
    weak var owner: (any RelationOwner)?
    /// How the server orders what the query does not.
    var order: ListOrder<Model>
    /// The last record of the loaded pages, as it was then. Whatever sorts after it is on a later page.
    var boundary: Model?
    /// Whether records have come or gone since the pages were loaded, which moves the start of the next page.
    var isShifted: Bool = false
    /// Whether a record has been put, or left, where the server may not have it.
    var isGuessing: Bool = false
    /// Whether the server has listed a record that the filters, taken at their word, would leave out.
    private var hasStrays: Bool = false
    var serverTotal: Int?
    /// The start of the load that gave the members; nil before the first.
    private(set) var loadedFrom: Moment?
    var hasNewValues: Bool = false
    var hasNewMembers: Bool = false
    private var isFromDevice: Bool = false
    /// Whether its last load met no server.
    private(set) var isUnreachable: Bool = false
    private var isShown: Bool = false
    private var lastPage: RESTPage<JSONValue>?
    private var pageCount: Int = 1

    init(
        store: LiveStore, endpoint: Result<RESTEndpoint, any Error>, rules: QueryRules<Model>,
        routes: RESTResourceRoutes<Model>,
        archiveKey: String
    ) {
        (self.endpoint, self.rules, self.routes, self.archiveKey) = (endpoint, rules, routes, archiveKey)
        order = ListOrder(rules: rules, records: [])
        super.init(store: store)
    }

    /// The records of the loaded pages. Reading it starts a load if one is needed.
    public var items: [Model] {
        touch()
        return snapshot ?? []
    }

    /// The live object of each item, for rows that observe or edit their own record.
    public var objects: [Live<Model>] {
        touch()
        return members.objects
    }

    public var snapshot: [Model]? { isShown ? members.values : nil }

    /// Whether the server has another page.
    public var hasMore: Bool { reading(lastPage?.hasMore ?? false) }

    /// The length of the whole list, if it is all loaded or the server states it.
    public var total: Int? { reading(loadedFrom != nil && lastPage?.hasMore != true ? members.count : serverTotal) }

    /// Whether it was put together from the records on this device, since the server could not be reached. It may then
    /// lack some.
    public var isIncomplete: Bool { reading(isFromDevice) }

    /// Adds the next page, or loads the first. A call while it is loading waits for that load, and adds nothing.
    public func loadMore() async throws {
        store.settle()
        guard loadedFrom != nil else { return try await load() }
        guard isBusy || lastPage?.hasMore == true else { return }
        start { [self] in try await isShifted || !isCurrent ? fetch(pages: pageCount + 1) : fetchNextPage() }
        try await reload()
    }

    var hasNews: Bool { hasNewValues || hasNewMembers }
    var isDecidable: Bool { rules.isDecidable && !hasStrays }
    var resource: ResourceState<Model> { store.resource(of: Model.self) }

    override var hasContent: Bool { isShown }

    override var kept: [AnyObject] { members.objects }

    override func fetch() async throws {
        let started = Moment.next()
        // The server cannot list the children of a record that it has yet to make.
        if let ledger = store.outbox?.ledger, try endpoint.get().texts.contains(where: { ledger.makers[$0] != nil }) {
            return try take([], appending: false, started: started, last: nil, pageCount: 1)
        }
        do {
            isUnreachable = false
            try await fetch(pages: pageCount)
        } catch let error as RESTError where error.isServerAway {
            isUnreachable = true
            guard !isShown || isFromDevice, isDecidable, store.archive != nil || store.outbox != nil else {
                throw error
            }
            let cached = await store.archive?.readAll(in: resource.archiveGroup(routes.scope)) ?? []
            try store.admit(started)
            showKnownRecords(cached)
            throw error
        }
    }

    /// Shows those of the cached, held and queued records that its filters match, in its order.
    func showKnownRecords(_ cached: [JSONValue]) {
        guard isDecidable else { return }
        let restored = cached.compactMap { try? Model(jsonValue: $0) }.filter(rules.matches).map { record in
            let object = resource.object(record.restAnyKey, routes: routes)
            object.restore(record)
            return object
        }
        let known = withExtendedLifetime(restored + resource.queuedObjects(routes: routes)) { matchingObjects }
        guard !known.isEmpty else { return }
        isFromDevice = true
        showProvisionally(known)
    }

    override func restore(from archive: AccountCache) async {
        let cleared = store.clearedAt
        guard let keys = await archive.read(archiveKey)?.array?.compactMap(\.string) else { return }
        var found: [Live<Model>] = []
        for key in keys {
            guard let json = await archive.read(resource.archiveKey(of: RecordID(scope: routes.scope, key: key))) else {
                return
            }
            guard json != false else { continue }
            guard let recordKey = Model.restKey(in: json, recipe: nil) else { return }
            let object = resource.object(recordKey, routes: routes)
            await object.restore(from: archive)
            guard object.hasContent || object.isDeleted else { return }
            found.append(object)
        }
        guard !isShown, cleared == store.clearedAt else { return }
        resource.batch {
            showProvisionally(found.filter { !rules.isDecidable || $0.listed.map(rules.matches) == true })
            for object in resource.queuedObjects(routes: routes) {
                if let id = object.recordID { follow(id, from: nil, state: object.state, cause: .edit) }
            }
        }
    }

    override func empty() {
        (members, boundary, serverTotal, loadedFrom, lastPage) = (ListMembers(), nil, nil, nil, nil)
        (isShown, isFromDevice, isUnreachable, pageCount) = (false, false, false, 1)
        super.empty()
    }

    /// Shows the matching records that the store already holds, until the server has answered.
    func startWithHeldRecords() {
        guard !isShown, isDecidable else { return }
        let held = withExtendedLifetime(resource.queuedObjects(routes: routes)) { matchingObjects }
        if !held.isEmpty { showProvisionally(held) }
    }

    private var matchingObjects: [Live<Model>] {
        resource.objects.all.filter { $0.recordID?.scope == routes.scope && $0.listed.map(rules.matches) == true }
            .sorted { $0.recordID?.key ?? "" < $1.recordID?.key ?? "" }.sorted {
                order.precedes($0.snapshot, $1.snapshot)
            }
    }

    /// Takes the members that came with their parent in place of a load.
    func start(with included: IncludedRelation) {
        guard included.started > max(loadedFrom ?? .never, resource.writtenAt), !isBusy else { return }
        let objects = included.keys.map { resource.object($0, routes: routes) }
        guard objects.allSatisfy(\.hasContent) else { return }
        let before = isShown ? members.objects : nil
        (members, lastPage, pageCount) = (ListMembers(), nil, 1)
        for object in objects {
            if let value = object.listed { members.insert(object, value: value, at: members.count) }
        }
        (loadedFrom, isShown, order) = (included.started, true, ListOrder(rules: rules, records: members.values))
        for object in resource.queuedObjects(routes: routes) {
            if let id = object.recordID { follow(id, from: nil, state: object.state, cause: .edit) }
        }
        markLoaded()
        hasNewMembers = before?.elementsEqual(members.objects, by: ===) != true
        publish()
    }

    /// Tells the observers of what has changed since the last time.
    override func publish() {
        guard hasNews else { return }
        if hasNewMembers {
            if let owner, keeps(owner) { owner.held = owner.held.filter { $0.value !== self } }
            if loadedFrom != nil, let archive = store.archive {
                let stored = members.objects.filter { $0.state.value != nil }
                archive.write(.array(stored.map { .string($0.recordID?.key ?? "") }), for: archiveKey)
            }
            statusChanged()
        }
        (hasNewValues, hasNewMembers) = (false, false)
        contentChanged()
    }

    private func showProvisionally(_ objects: [Live<Model>]) {
        (members, isShown, hasNewMembers) = (ListMembers(), true, true)
        for object in objects {
            if let value = object.listed { members.insert(object, value: value, at: members.count) }
        }
        markRestored()
        publish()
    }

    /// Fetches so many pages from the start. Nothing changes unless all of them can be read.
    private func fetch(pages wanted: Int) async throws {
        let started = Moment.next()
        var pages: [RESTPage<JSONValue>] = [try await revalidatingClient().page(endpoint.get().unreported)]
        while pages.count < wanted, let next = try await pages.last?.next() { pages.append(next) }
        // A list that seemed to go on may turn out to have ended.
        try take(
            pages.flatMap(\.items), appending: false, started: started, last: pages.count < wanted ? nil : pages.last,
            pageCount: pages.count)
    }

    private func fetchNextPage() async throws {
        let started = Moment.next()
        let next = try await lastPage?.next()
        store.settle()
        guard !isShifted else { return try await fetch(pages: pageCount + 1) }
        try take(
            next?.items ?? [], appending: true, started: started, last: next,
            pageCount: pageCount + (next == nil ? 0 : 1))
    }

    private func take(
        _ page: [JSONValue], appending: Bool, started: Moment, last: RESTPage<JSONValue>?, pageCount: Int
    ) throws {
        try store.admit(started)
        let (resource, recipe) = (resource, try endpoint.get().replyRecipe)
        let records = try page.map { json in
            let key =
                try Model.restKey(in: json, recipe: recipe)
                ?? Model.restRead(json, over: nil, key: nil, recipe: recipe).restAnyKey
            return (
                key: key,
                value: try resource.merged(
                    json, id: RecordID(scope: routes.scope, key: key.restText), key: key, recipe: recipe)
            )
        }
        let (before, wasShown) = (members, isShown)
        resource.batch {
            // While it has no load, a list only notes changes to its members, and takes none in.
            loadedFrom = nil
            let objects = records.map { resource.object($0.key, routes: routes) }
            for (object, record) in zip(objects, records) {
                if let id = object.recordID { resource.takeRead(record.value, id: id, started: started) }
            }
            if !appending { (members, boundary) = (ListMembers(), nil) }
            for (object, record) in zip(objects, records) {
                members.insert(object, value: record.value, at: members.count)
            }
            (loadedFrom, isShown, isShifted, isFromDevice) = (started, true, false, false)
            (lastPage, self.pageCount, serverTotal) = (last, pageCount, last?.total)
            boundary = records.last?.value ?? boundary
            order = ListOrder(rules: rules, records: members.values)
            (isGuessing, hasStrays) = (false, hasStrays || !records.allSatisfy { rules.matches($0.value) })
            catchUp(since: started, served: objects, former: before.objects)
            hasNewMembers = !wasShown || !before.objects.elementsEqual(members.objects, by: ===)
            hasNewValues = before.values != members.values
            markLoaded()
            statusChanged()
        }
    }
}

extension Live where Value: RESTRecord {
    var recordID: RecordID? { (origin as? RecordOrigin<Value>)?.id }
}
