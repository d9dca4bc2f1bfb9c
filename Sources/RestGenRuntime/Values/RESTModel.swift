import Foundation

/// A generated struct. Its one mapping drives JSON, `Codable`, equality, hashing and partial updates.
public protocol RESTModel: RESTValue, Codable {
    /// Its properties, each with its place on the wire. Only generated code supplies it.
    @_documentation(visibility: internal)
    static var restMapping: RESTMapping<Self> { get }
}

extension RESTModel {
    @_documentation(visibility: internal)
    public static var restCoder: RESTCoder<Self> { ModelCoder(plan: nil) }

    public init(from decoder: any Decoder) throws { self = try Self.restCoder.decode(from: decoder) }

    public func encode(to encoder: any Encoder) throws { try Self.restCoder.encode(self, to: encoder) }

    public static func == (left: Self, right: Self) -> Bool {
        plan.fields.allSatisfy { $0.access.isEqual(left, right) }
    }

    public func hash(into hasher: inout Hasher) {
        for field in Self.plan.fields { field.access.hash(self, into: &hasher) }
    }

    /// Reads JSON text that is laid out as a recipe says.
    public init(json: Data, recipe: RESTRecipe<Self>) throws { self = try recipe.coder.decode(json) }

    /// Lays the model out as a recipe says, reversing its transformers.
    public func jsonData(recipe: RESTRecipe<Self>) throws -> Data { try recipe.coder.encode(self) }

    /// A copy with the fields that `json` has: an absent key keeps its value, and null clears it.
    public func updated(with json: Data, recipe: RESTRecipe<Self> = .standard) throws -> Self {
        try ModelCoder(plan: recipe.plan, start: .updating(self)).decode(json)
    }

    /// A copy with the fields that `json` has: an absent key keeps its value, and null clears it.
    public func updated(with json: JSONValue, recipe: RESTRecipe<Self> = .standard) throws -> Self {
        try ModelCoder(plan: recipe.plan, start: .updating(self)).decode(json)
    }

    /// Whether the model already holds every value that `json` has. False if `json` cannot be read.
    public func matches(_ json: Data, recipe: RESTRecipe<Self> = .standard) -> Bool {
        (try? updated(with: json, recipe: recipe)) == self
    }

    /// Whether the model already holds every value that `json` has. False if `json` cannot be read.
    public func matches(_ json: JSONValue, recipe: RESTRecipe<Self> = .standard) -> Bool {
        (try? updated(with: json, recipe: recipe)) == self
    }
}

extension RESTModel where Self: Identifiable {
    /// Whether both are the same record, whatever their other fields hold.
    public func isSame(as other: Self) -> Bool { id == other.id }
}

extension Array where Element: RESTModel {
    /// Reads a JSON array whose items are laid out as a recipe says.
    public init(json: Data, recipe: RESTRecipe<Element>) throws { self = try ListCoder(recipe.coder).decode(json) }

    /// Lays each model out as a recipe says.
    public func jsonData(recipe: RESTRecipe<Element>) throws -> Data { try ListCoder(recipe.coder).encode(self) }
}
