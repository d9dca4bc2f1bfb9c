import RestGenSchema

/// How a list or an object is written in a query or a form. Nil members are OpenAPI's defaults.
struct TextStyle {
    /// Goes after the parameter's name.
    private(set) var suffix: String = ""
    private(set) var name: String?
    private(set) var explodes: Bool?

    init(of shape: Shape, _ style: ListStyle, in blueprint: Blueprint) {
        func isNested(_ shape: Shape) -> Bool {
            switch shape.unwrapped {
            case .map, .list: true
            case .named(let type): blueprint.object(type) != nil
            case .scalar, .optional, .coded: false
            }
        }
        guard isNested(shape) else { return }
        guard case .list(let item) = shape.unwrapped, !isNested(item) else {
            (name, explodes) = ("deepObject", true)
            return
        }
        switch style {
        case .repeat: break
        case .brackets: suffix = "[]"
        case .comma: (name, explodes) = ("form", false)
        case .space: (name, explodes) = ("spaceDelimited", false)
        case .pipe: (name, explodes) = ("pipeDelimited", false)
        }
    }
}
