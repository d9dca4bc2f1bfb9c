import RestGenSchema

/// How a parameter or a form's field writes a list.
enum ListStyles {
    static let unsupported: String = "unsupported"

    /// A value of `style`, or nil for the default, which repeats the name.
    static func style(of node: Node, isSwagger2: Bool) -> String? {
        if isSwagger2 {
            switch node["collectionFormat"]?.text ?? "csv" {
            case "multi": return nil
            case "csv": return "comma"
            case "ssv": return "space"
            case "pipes": return "pipe"
            default: return unsupported
            }
        }
        let explodes = node["explode"]?.flag
        switch node["style"]?.text {
        case "deepObject": return "brackets"
        case "spaceDelimited": return explodes == true ? nil : "space"
        case "pipeDelimited": return explodes == true ? nil : "pipe"
        case "simple": return "comma"
        default: return explodes == false ? "comma" : nil
        }
    }
}
