extension RESTError {
    /// For a reply that a store could not read over what it holds.
    package init(unreadable cause: RESTDecodingError) {
        self.init(.decoding, "the reply cannot be read: \(cause)", cause: cause)
    }
}
