import RestGenRuntime

/// An insert, which stands for its record until the server has given that a key.
public final class PendingRecord<Model: RESTResource>: PendingChange {
    let insertion: Insertion<Model>

    init(_ insertion: Insertion<Model>, serial: Int) {
        self.insertion = insertion
        super.init(.insert, of: Model.self, serial: serial, operation: insertion)
    }

    /// Nil until it is saved.
    public var record: Model? { value as? Model }

    /// What is sent. For an insert after others, it is nil until a save has made it.
    public var draft: (any RESTDraft)? { insertion.draft }

    func savedRecord() throws -> Model {
        guard let record else {
            throw RESTError(.invalidRequest, "it comes after '\(self)', which was discarded or is not saved")
        }
        return record
    }
}
