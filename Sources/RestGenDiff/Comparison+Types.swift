import RestGenJSON
import RestGenSchema

extension Comparison {
    func compareTypes(_ pair: Pair, at place: Place) {
        let (before, after) = pair.side == .request ? (pair.writer, pair.reader) : (pair.reader, pair.writer)
        let (was, now) = (old.declaration(before.type), new.declaration(after.type))
        func spot(_ subject: String = "", at location: SourceLocation? = nil) -> Spot {
            Spot(place: place, side: pair.side, name: (now.name + subject).quoted, location: location ?? now.location)
        }
        if !now.isInline || !was.isInline, was.swiftName ?? was.name != now.swiftName ?? now.name {
            spot().add(.source, "the type \(was.name.quoted) is now \(now.name.quoted)")
        }
        switch (
            writer(pair.side).blueprint.definition(pair.writer.type),
            reader(pair.side).blueprint.definition(pair.reader.type)
        ) {
        case (.object, .object):
            compareFields(pair, at: place)
            noteFields(before, after) { spot("." + $0, at: $1) }
        case (.enumeration(let written), .enumeration(let read)):
            let (first, second) = pair.side == .request ? (written, read) : (read, written)
            let (oldValues, newValues) = (Set(first.values), Set(second.values))
            let (added, removed) = (
                second.values.filter { !oldValues.contains($0) }, first.values.filter { !newValues.contains($0) }
            )
            func list(_ values: [JSONValue]) -> String { values.prefix(8).map(\.description).joined(separator: ", ") }
            if pair.side == .request, let value = removed.first {
                return spot().add(
                    .breaking,
                    "the old app can send \(list(removed)) for \(now.name.quoted), which the server no longer lists",
                    witness: value)
            }
            if case .enumeration(let one) = was.definition, case .enumeration(let other) = now.definition {
                let values = Dictionary(one.cases.map { ($0.name, $0.value) }) { first, _ in first }
                if let moved = other.cases.first(where: {
                    $0.hasExplicitName && oldValues.contains($0.value) && values[$0.name] ?? $0.value != $0.value
                }) {
                    return spot().add(
                        .breaking, "\(moved.value) now stands for the case \(moved.name.quoted) of \(now.name.quoted)",
                        witness: moved.value)
                }
            }
            guard
                !test(added, Self.field(.named(pair.writer.type)), Self.field(.named(pair.reader.type)), at: spot())
                    || pair.side == .request
            else { return }
            if !removed.isEmpty { spot().add(.source, "\(now.name.quoted) no longer has \(list(removed))") }
            if !added.isEmpty {
                spot().add(second.isClosed ? .source : .safe, "\(now.name.quoted) now also has \(list(added))")
            }
            if first.isClosed != second.isClosed {
                spot().add(.source, "\(now.name.quoted) is now \(second.isClosed ? "closed" : "open")")
            }
            if case .enumeration(let one) = was.definition, case .enumeration(let other) = now.definition,
                added.isEmpty, removed.isEmpty,
                Set(one.cases.map(\.name)) != Set(other.cases.map(\.name))
            {
                spot().add(.source, "the cases of \(now.name.quoted) have other names")
            }
        case (.union(let written), .union(let read)):
            compareVariants(written, read, pair, at: spot())
        default: break
        }
    }

    private func compareVariants(_ written: Blueprint.Union, _ read: Blueprint.Union, _ pair: Pair, at spot: Spot) {
        let from = writer(pair.side)
        let whole = (Self.field(.named(pair.writer.type)), Self.field(.named(pair.reader.type)))
        for variant in written.variants {
            let sample = from.tagged(from.sample(variant.shape), as: variant, of: written)
            let isTagged = read.tag != nil && sample.object != nil
            if let other = read.variants.first(where: { $0.name == variant.name }), !isTagged || read.tag == written.tag
            {
                let inner = spot.inside(isForgiving: !isTagged) { from.tagged($0, as: variant, of: written) }
                compare(Self.field(variant.shape), Self.field(other.shape), at: inner)
            } else if pair.side == .request, isTagged, read.tag == written.tag {
                spot.add(
                    .breaking,
                    "the old app can send the variant \(variant.name.quoted) of \(spot.name), which the server no longer lists",
                    witness: sample)
            } else if isTagged, read.tag != written.tag {
                spot.add(
                    .breaking, "the variants of \(spot.name) are told apart by another key, so none is recognised",
                    witness: sample)
            } else {
                test(
                    from.extremes(of: Self.field(variant.shape)).map {
                        from.tagged($0, as: variant, of: written)
                    }, whole.0, whole.1, at: spot)
            }
        }
        let changed = Set(written.variants.map(\.name)).symmetricDifference(read.variants.map(\.name)).sorted()
        if !changed.isEmpty {
            spot.add(
                .source,
                "\(spot.name) has gained or lost \(changed.map(\.quoted).joined(separator: ", ")), which a switch over it must follow"
            )
        }
    }

    private func compareFields(_ pair: Pair, at place: Place) {
        let (side, from, to) = (pair.side, writer(pair.side), reader(pair.side))
        let written = Dictionary(from.fields(of: pair.writer).map { ($0.path, $0) }) { first, _ in first }
        let type = new.declaration(side == .request ? pair.reader.type : pair.writer.type)
        for read in to.fields(of: pair.reader) {
            let (sent, mayOmit) =
                written[read.path].map { ($0, from.mayOmit($0, in: pair.writer)) } ?? inner(
                    at: read.path, of: pair.writer, in: from) ?? (nil, true)
            let current = new.source(of: side == .request ? read : sent ?? read, in: type.id.index)
            var spot = Spot(
                place: place, side: side, name: "\(type.name).\(current?.name ?? read.name)".quoted,
                location: current?.location ?? type.location, isText: pair.isText)
            let isNeeded = to.needs(read, in: pair.reader, on: side)
            guard let sent else {
                // The writer may have the field's insides as fields of its own.
                let whole = from.sample(pair.writer)
                let fuller = from.fields(of: pair.writer).filter { $0.path.steps.starts(with: read.path.steps) }.flatMap
                { field in
                    from.extremes(of: field).map {
                        whole.setting($0, at: field.path)
                    }
                }
                test(
                    ([whole] + fuller).compactMap { $0[read.path] }, read, read,
                    at: spot.inside { whole.setting($0, at: read.path) })
                if isNeeded, whole[read.path] == nil {
                    spot.add(
                        .breaking,
                        side == .reply
                            ? "replies no longer have '\(read.path)', which the old app needs for \(spot.name)"
                            : "\(spot.name) is now required, and the old app does not send it", witness: whole)
                }
                continue
            }
            let sendsNull = from.source(of: sent, in: pair.writer.type)?.sendsNull
            let needsNull =
                side == .request && pair.reader.part != .patch && current?.sendsNull == .always && sendsNull != .always
            if isNeeded || needsNull, mayOmit {
                spot.add(
                    .breaking,
                    side == .reply
                        ? "\(spot.name) can now be absent or null, and the old app needs it"
                        : "\(spot.name) is now required, and the old app can leave it out",
                    witness: from.sample(pair.writer))
                continue
            }
            spot = spot.inside(isForgiving: side == .reply && read.isLossy && read.shape.isOptional) {
                from.sample(pair.writer).setting($0, at: read.path)
            }
            if sent.shape.isOptional,
                side == .reply || pair.writer.part == .patch || sendsNull == .always || sendsNull == .explicit,
                test([.null], sent, read, at: spot)
            {
                continue
            }
            if side == .request, read.constraints.isUnique, !sent.constraints.isUnique {
                spot.add(
                    .breaking, "\(spot.name) must now be unique, so the second of two such requests is refused",
                    witness: from.sample(sent.shape, sent.constraints))
            }
            if sent.xml != read.xml {
                spot.add(
                    .breaking, "\(spot.name) has another name or place in XML",
                    witness: from.sample(sent.shape, sent.constraints))
            }
            var plain = read
            if side == .request { plain.isLossy = false }
            compare(sent, plain, at: spot)
        }
        guard let kept = to.blueprint.object(pair.reader.type)?.extra else { return }
        let declared = Set(to.blueprint.object(pair.reader.type)?.fields.compactMap(\.path.steps.first) ?? [])
        let others = written.values.filter { $0.path.steps.count == 1 && !declared.contains($0.path.steps[0]) }.sorted {
            $0.name < $1.name
        }
        for field in others
            + [from.blueprint.object(pair.writer.type)?.extra].compactMap({
                $0.map { Self.field($0, named: "any other key") }
            })
        {
            let spot = Spot(
                place: place, side: side, name: "\(type.name).\(field.name)".quoted,
                location: new.source(of: field, in: type.id.index)?.location ?? type.location)
            compare(field, Self.field(kept), at: spot.inside { from.sample(pair.writer).setting($0, at: field.path) })
        }
    }

    /// The field at a path that leads through fields which are objects, and whether any on the way can be left out.
    private func inner(at path: JSONPath, of view: Version.View, in version: Version) -> (Blueprint.Field?, Bool)? {
        var (view, rest, mayOmit) = (view, path.steps[...], false)
        while let field = version.fields(of: view).first(where: {
            !$0.path.steps.isEmpty && rest.starts(with: $0.path.steps)
        }) {
            (rest, mayOmit) = (rest.dropFirst(field.path.steps.count), mayOmit || version.mayOmit(field, in: view))
            if rest.isEmpty { return (field, mayOmit) }
            guard case .named(let type) = field.shape.unwrapped else { return nil }
            view = Version.View(type: type)
        }
        return nil
    }

    /// What has changed for Swift source, and what for nobody.
    private func noteFields(_ before: Version.View, _ after: Version.View, _ spot: (String, SourceLocation?) -> Spot) {
        let (was, now) = (old.fields(of: before), new.fields(of: after))
        let (byPath, byName) = (
            Dictionary(was.map { ($0.path, $0) }) { first, _ in first },
            Dictionary(was.map { ($0.name, $0) }) { first, _ in first }
        )
        var kept: Set<String> = []
        for field in now {
            guard let current = new.source(of: field, in: after.type) else { continue }
            let place = spot(field.name, current.location)
            // A name counts before a key, since two fields may have swapped theirs.
            guard let match = byName[field.name] ?? byPath[field.path],
                let earlier = old.source(of: match, in: before.type)
            else {
                let isPassed = !new.mayOmit(field, in: after) && field.defaultValue == nil && after.part != .value
                place.add(isPassed ? .source : .safe, "\(place.name) is new")
                continue
            }
            kept.insert(match.name)
            let types = (old.spelling(earlier.type), new.spelling(current.type))
            if match.path != field.path {
                place.add(
                    .breaking, "\(place.name) has moved from '\(match.path)' to '\(field.path)', so its value is lost",
                    witness: movedSample(field, match, before, after, place.side))
            } else if earlier.swiftName ?? earlier.name != current.swiftName ?? current.name {
                place.add(.source, "\(place.name) was called \(earlier.name.quoted)")
            } else if types.0 != types.1 {
                place.add(.source, "\(place.name) is now \(types.1), and was \(types.0)")
            } else if earlier.isReadOnly != current.isReadOnly
                || earlier.defaultValue != nil && current.defaultValue == nil
            {
                place.add(.source, "\(place.name) is set in another way")
            } else if match.defaultValue != field.defaultValue || !match.constraints.isWithin(field.constraints)
                || !field.constraints.isWithin(match.constraints)
            {
                place.add(.safe, "\(place.name) has another default or other bounds")
            }
        }
        for field in was where !kept.contains(field.name) {
            let place = spot(field.name, new.source(of: field, in: after.type)?.location)
            place.add(.source, "\(place.name) is gone" + (place.side == .request ? " from requests" : ""))
        }
    }

    private func movedSample(
        _ now: Blueprint.Field, _ was: Blueprint.Field, _ before: Version.View, _ after: Version.View, _ side: Side
    ) -> JSONValue {
        let (field, view) = side == .reply ? (now, after) : (was, before)
        return writer(side).sample(view).setting(writer(side).sample(field.shape, field.constraints), at: field.path)
    }
}

extension Version {
    /// A type as a schema spells it, but for the names of types, since those are compared in their own place.
    func spelling(_ type: TypeReference) -> String {
        switch api.resolved(type) {
        case .named(let id): api.object(id) == nil ? "a choice" : "an object"
        case .list(let item): "list<\(spelling(item))>"
        case .map(let item): "map<\(spelling(item))>"
        case .optional(let wrapped): spelling(wrapped) + "?"
        case .scalar, .custom: api.spelling(of: api.resolved(type))
        }
    }
}
