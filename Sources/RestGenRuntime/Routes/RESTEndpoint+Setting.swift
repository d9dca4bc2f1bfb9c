extension RESTEndpoint {
    /// Replaces one field of the body that was given earlier, such as the flag that asks for a stream.
    public func setting<Body: RESTValue, Value>(_ field: WritableKeyPath<Body, Value>, to value: Value) -> RESTEndpoint
    {
        with("the body") {
            guard let body = $0.body, var changed = body.value as? Body else {
                throw ValueFault("'setting' needs a body of the type \(Body.self)")
            }
            changed[keyPath: field] = value
            $0.body = RequestBody(value: changed, encoding: body.encoding)
        }
    }
}
