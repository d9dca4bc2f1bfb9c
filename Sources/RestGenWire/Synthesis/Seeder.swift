import RestGenJSON

/// Makes the first records of every resource, and ties them together.
struct Seeder {
    /// A join resource, and its parents on the two sides.
    private typealias Join = (index: Int, sides: [Blueprint.Parent])

    private let synthesizer: Synthesizer
    private let blueprint: Blueprint
    private var records: [[JSONValue]]
    /// By the index of the resource. An entry goes when its records change.
    private var knownKeys: [Int: (list: [JSONValue], set: Set<JSONValue>)] = [:]

    init(_ synthesizer: Synthesizer) {
        (self.synthesizer, blueprint) = (synthesizer, synthesizer.blueprint)
        records = blueprint.resources.map { _ in [] }
    }

    mutating func run() throws -> [(resource: Int, scope: [String: String], record: JSONValue)] {
        let (order, counts) = (order, counts)
        for index in order {
            if case .records(let listed)? = blueprint.resources[index].fixtures, !listed.isEmpty {
                records[index] = try keyed(listed, of: index)
            } else {
                records[index] = try synthesised(counts[index], of: index)
            }
        }
        var listedChildren: [Int: [(index: Int, reference: Blueprint.Parent)]] = [:]
        for index in blueprint.resources.indices where isListed(index) {
            for parent in blueprint.resources[index].references {
                listedChildren[parent.resource, default: []].append((index, parent))
            }
        }
        for (parent, children) in listedChildren { adoptKeys(for: parent, namedBy: children) }
        for index in order {
            for parent in blueprint.resources[index].parents where !isListed(index) { try link(index, to: parent) }
        }
        for join in joins where !isListed(join.index) { try separatePairs(of: join) }
        for index in order {
            for list in blueprint.resources[index].keyLists where !isListed(index) { try fill(list, of: index) }
            for parent in blueprint.resources[index].references where parent.isEnforced { try check(index, parent) }
        }
        let scopes = FixtureScopes(synthesizer, records: records)
        return order.flatMap { index in zip(scopes.scopes(of: index), records[index]).map { (index, $0, $1) } }
    }

    /// Parents first. A cycle is entered where the keys that it still lacks are optional, if there is such a place.
    private var order: [Int] {
        let resources = blueprint.resources
        var children = [[(index: Int, isRequired: Bool)]](repeating: [], count: resources.count)
        var unmet = [(all: Int, required: Int)](repeating: (0, 0), count: resources.count)
        for index in resources.indices {
            for parent in resources[index].parents where parent.resource != index {
                let isRequired = isRequired(parent, of: index)
                children[parent.resource].append((index, isRequired))
                unmet[index].all += 1
                if isRequired { unmet[index].required += 1 }
            }
        }
        var (order, isPlaced, first) = ([Int](), [Bool](repeating: false, count: resources.count), 0)
        var ready = resources.indices.filter { unmet[$0].all == 0 }
        while order.count < resources.count {
            if ready.isEmpty {
                while isPlaced[first] { first += 1 }
                ready = [(first..<resources.count).first { !isPlaced[$0] && unmet[$0].required == 0 } ?? first]
            }
            order += ready
            for index in ready { isPlaced[index] = true }
            var next: [Int] = []
            for (child, isRequired) in ready.flatMap({ children[$0] }) where !isPlaced[child] {
                unmet[child].all -= 1
                if isRequired { unmet[child].required -= 1 }
                if unmet[child].all == 0 { next.append(child) }
            }
            ready = next.sorted()
        }
        return order
    }

    private var joins: [Join] {
        blueprint.resources.flatMap(\.associations).compactMap { association in
            guard let index = association.join else { return nil }
            let sides = [association.foreignKey, association.otherKey].compactMap { key in
                blueprint.resources[index].parents.first { $0.foreignKey == key }
            }
            return sides.count == 2 ? (index, sides) : nil
        }
    }

    /// How many records each resource gets. One without fixtures gets as many as required foreign keys need.
    private var counts: [Int] {
        let asked = blueprint.resources.map { resource in
            switch resource.fixtures {
            case .count(let count)?: max(0, count)
            case .records(let listed)?: listed.count
            case nil: 0
            }
        }
        var (counts, pending) = (asked, asked.indices.filter { !isListed($0) })
        let joins = joins
        func need(for parent: Blueprint.Parent, of index: Int) -> Int {
            guard counts[index] > 0, let field = blueprint.field(parent.foreignKey, of: index) else { return 0 }
            if case .list = field.shape.core {
                return min(field.constraints.minLength ?? 0, Blueprint.Resource.fixtureLimit)
            }
            guard !field.shape.isOptional else { return 0 }
            if blueprint.isExclusive(parent, of: index) { return counts[index] }
            guard let join = joins.first(where: { $0.index == index && $0.sides.contains { $0.name == parent.name } })
            else { return 1 }
            // Enough for each record of the join to have a pair of its own.
            let other = join.sides.first { $0.name != parent.name }?.resource ?? parent.resource
            return asked[other] > 0
                ? (counts[index] - 1) / asked[other] + 1 : Int(Double(counts[index]).squareRoot()) + 2
        }
        while let index = pending.popLast() {
            for parent in blueprint.resources[index].references where asked[parent.resource] == 0 {
                let needed = need(for: parent, of: index)
                guard needed > counts[parent.resource] else { continue }
                counts[parent.resource] = needed
                pending.append(parent.resource)
            }
        }
        return counts
    }

    private func synthesised(_ count: Int, of index: Int) throws -> [JSONValue] {
        let resource = blueprint.resources[index]
        guard count > 0, let object = blueprint.object(resource.type) else { return [] }
        let (layout, links) = (
            RecordLayout(object),
            Set(resource.references.filter(\.isEnforced).flatMap { [$0.foreignKey, $0.typeField] })
        )
        var seen: [String: Set<JSONValue>] = [:]
        return try (1...count).map { salt in
            let builder = SampleBuilder(synthesizer)
            var exhausted: String?
            let record = layout.record { field, isNeeded in
                if links.contains(field.name), field.name != resource.key { return .null }
                var value = builder.value(for: field, in: object.name, salt: salt, isNeeded: isNeeded)
                guard field.constraints.isUnique || field.name == resource.key else { return value }
                for attempt in 1...64 {
                    if value.isNull || seen[field.name, default: []].insert(value).inserted { return value }
                    value = builder.value(
                        for: field, in: object.name, salt: count * attempt + salt + attempt, isNeeded: isNeeded)
                }
                if !field.shape.isOptional {
                    exhausted = "only \(salt - 1) distinct values of '\(field.name)' were found"
                }
                return .null
            }
            if let reason = builder.fault ?? exhausted { throw fault(index, reason) }
            return record
        }
    }

    /// Gives each record that lacks a key the first one that no other has.
    private func keyed(_ listed: [JSONValue], of index: Int) throws -> [JSONValue] {
        let resource = blueprint.resources[index]
        guard let key = blueprint.field(resource.key, of: index), let object = blueprint.object(resource.type) else {
            return listed
        }
        var (taken, salt) = (Set(listed.compactMap { $0[key.path] }), 0)
        return try listed.map { record in
            guard record[key.path]?.isNull != false else { return record }
            while salt < 2 * listed.count + 64 {
                salt += 1
                let value = synthesizer.value(for: key, in: object.name, salt: salt)
                guard taken.insert(value).inserted else { continue }
                // The key goes first, where a reader looks for it.
                var keyed = JSONValue.object(JSONObject())
                keyed.set(value, at: key.path)
                for (name, member) in record.object ?? [:] { keyed.set(member, at: JSONPath(key: name)) }
                if record.object == nil { keyed = record }
                keyed.set(value, at: key.path)
                return keyed
            }
            throw fault(index, "too few distinct values of '\(key.name)' were found")
        }
    }

    /// Nobody could guess a synthesised string or UUID, so such parents take the keys that listed children name.
    private mutating func adoptKeys(for parent: Int, namedBy children: [(index: Int, reference: Blueprint.Parent)]) {
        guard !isListed(parent), let key = blueprint.field(blueprint.resources[parent].key, of: parent),
            ![.scalar(.int), .scalar(.int64)].contains(key.shape.core)
        else { return }
        let named = children.flatMap { blueprint.keys(namedBy: $0.reference, of: $0.index, in: records[$0.index]) }
        let existing = keys(of: parent).list
        var known = Set(existing)
        knownKeys[parent] = nil
        let wanted = Set(named)
        var free = existing.indices.filter { !wanted.contains(existing[$0]) }[...]
        for plain in named where known.insert(plain).inserted {
            guard let wire = key.shape.wire(plain), let position = free.popFirst() else { return }
            records[parent][position].set(wire, at: key.path)
        }
    }

    private mutating func link(_ index: Int, to parent: Blueprint.Parent) throws {
        guard !records[index].isEmpty, let field = blueprint.field(parent.foreignKey, of: index) else { return }
        let (keys, isExclusive) = (keys(of: parent.resource).list, blueprint.isExclusive(parent, of: index))
        knownKeys[index] = nil
        var random = SeededRandom(seed: synthesizer.seed, blueprint.resources[index].name + "." + field.name, salt: 0)
        let type = blueprint.field(parent.typeField, of: index)
        for (turn, position) in positions(of: index, under: parent).enumerated() {
            var choice = turn < keys.count || isExclusive ? turn : random.below(keys.count)
            if parent.resource == index, field.shape.isOptional || !isExclusive {
                // Each points at an earlier record, and the first at nothing or at itself.
                choice = isExclusive || position == 0 && field.shape.isOptional ? position - 1 : random.below(position)
            }
            let wire = keys.indices.contains(choice) ? field.shape.wire(keys[choice]) : nil
            guard wire != nil || field.shape.isOptional else {
                let name = blueprint.resources[parent.resource].name
                throw fault(index, "each needs its own '\(parent.name)', but '\(name)' has only \(keys.count)")
            }
            if wire != nil || records[index][position][field.path] != nil {
                records[index][position].set(wire ?? .null, at: field.path)
            }
            if wire != nil, let type, let word = parent.typeWord {
                records[index][position].set(.string(word), at: type.path)
            }
        }
    }

    /// The records that get this parent. The alternatives of a polymorphic one take turns, if they have records.
    private func positions(of index: Int, under parent: Blueprint.Parent) -> [Int] {
        let all = blueprint.resources[index].parents.filter { $0.foreignKey == parent.foreignKey }.map(\.resource)
        let stocked = all.filter { !records[$0].isEmpty }
        let turns = stocked.isEmpty ? all : stocked
        guard let first = turns.firstIndex(of: parent.resource) else { return [] }
        return Array(stride(from: first, to: records[index].count, by: turns.count))
    }

    /// Moves each record that repeats a pair, or ties a record to itself, to the first pair that is free.
    private mutating func separatePairs(of join: Join) throws {
        let (index, sides) = join
        let fields = sides.compactMap { blueprint.field($0.foreignKey, of: index) }
        guard fields.count == 2, !sides.contains(where: { blueprint.isExclusive($0, of: index) }) else { return }
        let (left, right) = (keys(of: sides[0].resource).list, keys(of: sides[1].resource).list)
        var taken = Set(sides[0].resource == sides[1].resource ? left.map { [$0, $0] } : [])
        let repeated = records[index].indices.filter { position in
            let pair = fields.compactMap { records[index][position][$0.path].flatMap($0.shape.plain) }
            return pair.count == 2 && !pair.contains(.null) && !taken.insert(pair).inserted
        }
        var next = 0
        for position in repeated {
            var pair: [JSONValue]
            repeat {
                guard next < left.count * right.count else {
                    let names = sides.map { "'\($0.name)'" }.joined(separator: " and ")
                    throw fault(
                        index,
                        "each needs its own pair of \(names), but there are only \(records[index].count - repeated.filter { $0 >= position }.count)"
                    )
                }
                pair = [left[next % left.count], right[next / left.count]]
                next += 1
            } while !taken.insert(pair).inserted
            for (field, key) in zip(fields, pair) {
                records[index][position].set(field.shape.wire(key) ?? key, at: field.path)
            }
        }
    }

    /// Gives each record a few distinct keys, within the list's bounds.
    private mutating func fill(_ list: Blueprint.Parent, of index: Int) throws {
        guard !records[index].isEmpty, let field = blueprint.field(list.foreignKey, of: index), field.isOnModel else {
            return
        }
        let (keys, least) = (keys(of: list.resource).list, field.constraints.minLength ?? 0)
        guard least <= keys.count else {
            guard list.isEnforced else { return }
            let name = blueprint.resources[list.resource].name
            throw fault(index, "'\(field.name)' needs \(least) keys, but '\(name)' has only \(keys.count)")
        }
        var random = SeededRandom(seed: synthesizer.seed, blueprint.resources[index].name + "." + field.name, salt: 0)
        for position in records[index].indices {
            let count = min(max(least, 1 + random.below(3)), keys.count, field.constraints.maxLength ?? .max)
            let start = random.below(keys.count)
            let chosen = JSONValue.array((0..<count).map { keys[(start + $0) % keys.count] })
            records[index][position].set(field.shape.wire(chosen) ?? chosen, at: field.path)
        }
    }

    private mutating func check(_ index: Int, _ parent: Blueprint.Parent) throws {
        let known = keys(of: parent.resource).set
        let named = blueprint.keys(namedBy: parent, of: index, in: records[index])
        guard let stray = named.first(where: { !known.contains($0) }) else { return }
        let name = blueprint.resources[parent.resource].name
        throw fault(index, "'\(parent.foreignKey)' is \(stray), but no fixture of '\(name)' has that key")
    }

    private mutating func keys(of index: Int) -> (list: [JSONValue], set: Set<JSONValue>) {
        if let known = knownKeys[index] { return known }
        let list = blueprint.plainValues(of: blueprint.resources[index].key, of: index, in: records[index])
        let keys = (list: list, set: Set(list))
        knownKeys[index] = keys
        return keys
    }

    private func isListed(_ index: Int) -> Bool {
        if case .records(let listed)? = blueprint.resources[index].fixtures { !listed.isEmpty } else { false }
    }

    private func isRequired(_ parent: Blueprint.Parent, of index: Int) -> Bool {
        blueprint.field(parent.foreignKey, of: index)?.shape.isOptional == false
    }

    private func fault(_ index: Int, _ reason: String) -> BlueprintError {
        BlueprintError("in the fixtures of '\(blueprint.resources[index].name)': \(reason)", resource: index)
    }
}
