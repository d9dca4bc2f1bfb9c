/// A request body that is made of a resource's fields.
public protocol RESTResourceBody: RESTModel {
    /// The model whose fields these are.
    associatedtype Resource: RESTModel
}

/// What creating a record sends: every field but the read-only ones.
public protocol RESTDraft: RESTResourceBody {}
