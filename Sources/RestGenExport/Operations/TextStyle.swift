import RestGenSchema

/// How a list or an object is written in a query or a form. Nil members are OpenAPI's defaults.
struct TextStyle {
    /// Goes after the parameter's name.
    private(set) var suffix: String = ""
    private(set) var name: String?
    private(set) var explodes: Bool?
    /// Whether the value travels as JSON text, which OpenAPI says by a media type and not by a style.
    private(set) var isJSON: Bool = false

    init(of shape: Shape, _ style: ListStyle, in blueprint: Blueprint) {
        func isNested(_ shape: Shape) -> Bool {
            switch shape.unwrapped {
            case .map, .list: true
            case .named(let type): blueprint.object(type) != nil
            case .scalar, .optional, .coded: false
            }
        }
        isJSON = [.json, .jsonItems, .bare].contains(style)
        if style == .flat || style == .pairs { (name, explodes) = ("form", style == .flat) }
        guard style.isPlainList, isNested(shape) else { return }
        guard case .list(let item) = shape.unwrapped, !isNested(item) else {
            (name, explodes) = ("deepObject", true)
            return
        }
        switch style {
        case .repeat, .flat, .pairs, .json, .jsonItems, .bare: break
        case .brackets: suffix = "[]"
        case .comma: (name, explodes) = ("form", false)
        case .space: (name, explodes) = ("spaceDelimited", false)
        case .pipe: (name, explodes) = ("pipeDelimited", false)
        }
    }
}
