/// Where a schema is used, which decides the fields that its type has.
enum Use {
    case reply
    case request
    /// A form or multipart body, in which binary text is a `file`.
    case form
    case parameter
}
