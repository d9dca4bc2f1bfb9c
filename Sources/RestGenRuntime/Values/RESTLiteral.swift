import Foundation

/// The defaults and fixtures that Swift has no literal for. The generator has checked each text,
/// so no fallback here is used; but `!` could trap.
@_documentation(visibility: internal)
public enum RESTLiteral {
    /// From `https://example.com`.
    public static func url(_ text: String) -> URL { URL(string: text) ?? URL(fileURLWithPath: "/") }

    /// From its 36 characters.
    public static func uuid(_ text: String) -> UUID { UUID(uuidString: text) ?? UUID() }

    /// From `2024-02-29`.
    public static func date(_ text: String) -> CalendarDate { CalendarDate(text) ?? .epoch }

    /// From `2024-02-29T09:30:00Z`.
    public static func time(_ text: String) -> Date { Timestamp(text)?.date ?? Date(timeIntervalSince1970: 0) }

    /// From `12.50`.
    public static func decimal(_ text: String) -> Decimal { Decimal(string: text) ?? 0 }

    /// From base64.
    public static func data(_ text: String) -> Data { (try? Data(jsonValue: .string(text))) ?? Data() }
}
