import RestGenJSON
import RestGenSchema

/// Compares what one side writes with what the other reads. The checker judges each doubtful value.
final class Comparison {
    /// Where a value stands, and what to say of a change to it.
    struct Spot {
        let place: Place
        let side: Side
        let name: String
        let location: SourceLocation
        var wrap: Place.Wrap = { $0 }
        var isForgiving: Bool = false
        /// Whether values are text, as in a query.
        var isText: Bool = false
        /// The part and the recipe of the outermost object, for the writer and for the reader.
        var views: (writer: Version.View, reader: Version.View) = (Version.View(type: 0), Version.View(type: 0))

        func inside(isForgiving: Bool = false, _ inner: @escaping Place.Wrap) -> Spot {
            var spot = self
            (spot.wrap, spot.isForgiving) = ({ wrap(inner($0)) }, self.isForgiving || isForgiving)
            return spot
        }

        func add(_ verdict: Change.Verdict, _ message: String, witness: JSONValue? = nil) {
            guard isForgiving, verdict == .breaking else {
                return place.findings.append(
                    Place.Finding(
                        verdict: verdict, message: message, location: location, subject: name,
                        witness: witness.map(wrap)))
            }
            let inner = Place()
            inner.findings = [
                Place.Finding(verdict: verdict, message: message, location: location, subject: name, witness: witness)
            ]
            inner.ways = [Place.Way(from: place, wrap: wrap, isForgiving: true)]
            place.held.append(inner)
        }
    }

    struct Pair: Hashable {
        let side: Side
        let writer: Version.View
        let reader: Version.View
        let isText: Bool
    }

    let old: Version
    let new: Version
    private(set) var places: [Place] = []
    private var pairs: [Pair: Place] = [:]
    /// Types are compared from a queue, since they can be nested deeper than any stack.
    private var pending: ArraySlice<(Pair, Place)> = []

    init(old: API, new: API) { (self.old, self.new) = (Version(old), Version(new)) }

    func writer(_ side: Side) -> Version { side == .request ? old : new }
    func reader(_ side: Side) -> Version { side == .request ? new : old }

    func newPlace() -> Place {
        places.append(Place())
        return places[places.count - 1]
    }

    func finish() {
        while let (pair, place) = pending.popFirst() { compareTypes(pair, at: place) }
    }

    /// Compares the values of two fields, other than null at the top.
    func compare(_ written: Blueprint.Field, _ read: Blueprint.Field, at spot: Spot, depth: Int = 0) {
        let (from, to) = (writer(spot.side), reader(spot.side))
        func compareInner(_ one: Shape, _ other: Shape, at inner: Spot) {
            if one.isOptional { test([.null], Self.field(one), Self.field(other), at: inner) }
            compare(Self.field(one), Self.field(other), at: inner, depth: depth + 1)
        }
        let isBounded = spot.side == .request && !written.constraints.isWithin(read.constraints)
        switch (written.shape.unwrapped, read.shape.unwrapped) {
        case (_, .scalar(.json)): return
        case (.list(let one), .list(let other)):
            compareInner(one, other, at: spot.inside(isForgiving: read.isLossy) { [$0] })
            guard isBounded else { return }
        case (.map(let one), .map(let other)):
            compareInner(one, other, at: spot.inside(isForgiving: read.isLossy) { ["key": $0] })
            guard isBounded else { return }
        case (.named(let one), .named(let other))
        where from.blueprint.definition(one).isSameKind(as: to.blueprint.definition(other))
            && (!spot.isText || one.isEnum(in: from) || from.blueprint.object(one) != nil):
            let pair = Pair(
                side: spot.side,
                writer: Version.View(type: one, part: spot.views.writer.part, recipe: spot.views.writer.recipe),
                reader: Version.View(type: other, part: spot.views.reader.part, recipe: spot.views.reader.recipe),
                isText: spot.isText)
            let place = pairs[pair] ?? newPlace()
            if pairs.updateValue(place, forKey: pair) == nil { pending.append((pair, place)) }
            place.ways.append(Place.Way(from: spot.place, wrap: spot.wrap, isForgiving: spot.isForgiving))
            guard isBounded else { return }
        case (.map(let item), .named(let other)) where depth < 8:
            for field in to.fields(of: Version.View(type: other)) where field.path.steps.count == 1 {
                compareInner(
                    item, field.shape, at: spot.inside(isForgiving: true) { JSONValue.null.setting($0, at: field.path) }
                )
            }
        case (.named(let one), _) where depth < 8:
            if case .union(let union) = from.blueprint.definition(one) {
                for variant in union.variants {
                    compare(
                        Self.field(variant.shape), read, at: spot.inside { from.tagged($0, as: variant, of: union) },
                        depth: depth + 1)
                }
                return
            }
            if case .map(let item) = read.shape.unwrapped {
                for field in from.fields(of: Version.View(type: one)) where field.path.steps.count == 1 {
                    compareInner(
                        field.shape, item,
                        at: spot.inside { from.sample(Version.View(type: one)).setting($0, at: field.path) })
                }
            }
        case (let one, let other) where one == other && !one.holdsNamedType:
            guard isBounded else { return }
        default: break
        }
        let isTextual = spot.isText && written.shape.unwrapped != read.shape.unwrapped
        let values = from.extremes(of: written, against: read.constraints)
        guard !test(isTextual ? values.map(\.asText) : values, written, read, at: spot), spot.side == .request else {
            return
        }
        if case .named(let type) = read.shape.unwrapped, case .enumeration(let listed) = to.blueprint.definition(type),
            let value = values.first(where: { value in !listed.values.contains { $0.asText == value.asText } })
        {
            spot.add(
                .breaking, "the old app can send \(value) for \(spot.name), which the server does not list",
                witness: value)
        }
        if let pattern = read.constraints.pattern, pattern.source != written.constraints.pattern?.source {
            spot.add(
                .safe,
                "\(spot.name) has a new pattern, \(pattern.source), which refuses none of the values that were tried")
        }
    }

    /// Reports the first value that the reader refuses, or takes for something else. Gives whether there is one.
    @discardableResult
    func test(_ values: [JSONValue], _ written: Blueprint.Field, _ read: Blueprint.Field, at spot: Spot) -> Bool {
        let eyes: ValueChecker.Reader = spot.side == .reply ? .client : spot.isText ? .form : .server
        for value in values {
            let shown = value.description.count > 40 ? "a longer value" : value.description
            if let fault = reader(spot.side).fault(in: value, as: read, by: eyes) {
                let inner = fault.path.count > 1 ? "its '\(JSONPath(steps: Array(fault.path.dropFirst())))' " : "it "
                let message =
                    spot.side == .reply
                    ? "\(spot.name) can now be \(shown), but for the old app \(inner)\(fault.message)"
                    : "the old app can send \(spot.name) as \(shown), but now \(inner)\(fault.message)"
                spot.add(.breaking, message, witness: value)
                return true
            }
            guard written.shape.core == read.shape.core,
                [.scalar(.datetime), .scalar(.date), .scalar(.bool)].contains(read.shape.core),
                let meant = written.shape.plain(value), let taken = read.shape.plain(value), meant != taken
            else { continue }
            spot.add(
                .breaking,
                "\(spot.name) is spelled in another way, so \(shown) is meant as \(meant) and taken for \(taken)",
                witness: value)
            return true
        }
        return false
    }

    static func field(_ shape: Shape, named name: String = "value") -> Blueprint.Field {
        Blueprint.Field(name: name, path: JSONPath(key: name), shape: shape)
    }
}

extension Blueprint.Definition {
    fileprivate func isSameKind(as other: Self) -> Bool {
        switch (self, other) {
        case (.object(let one), .object(let other)):
            RecordLayout.isArray(one.fields) == RecordLayout.isArray(other.fields)
        case (.union, .union), (.enumeration, .enumeration): true
        default: false
        }
    }
}

extension Int {
    fileprivate func isEnum(in version: Version) -> Bool {
        if case .enumeration = version.blueprint.definition(self) { true } else { false }
    }
}

extension Shape {
    fileprivate var holdsNamedType: Bool {
        switch self {
        case .scalar: false
        case .named: true
        case .list(let inner), .map(let inner), .optional(let inner), .coded(_, let inner): inner.holdsNamedType
        }
    }
}

extension Constraints {
    /// Whether every value that meets these meets the others, as far as can be told without trying.
    func isWithin(_ other: Constraints) -> Bool {
        func holds<Bound: Comparable>(_ own: Bound?, _ theirs: Bound?, _ fits: (Bound, Bound) -> Bool) -> Bool {
            theirs.map { theirs in own.map { fits($0, theirs) } ?? false } ?? true
        }
        return holds(min, other.min, >=) && holds(max, other.max, <=) && holds(minLength ?? 0, other.minLength, >=)
            && holds(maxLength, other.maxLength, <=) && holds(pattern?.source, other.pattern?.source, ==)
    }
}

extension JSONValue {
    func setting(_ value: JSONValue, at path: JSONPath?) -> JSONValue {
        guard let path else { return value }
        var copy = self
        copy.set(value, at: path)
        return copy
    }

    /// As a query has it.
    var asText: JSONValue {
        array.map { .array($0.map(\.asText)) } ?? (object == nil ? .string(string ?? description) : self)
    }
}
