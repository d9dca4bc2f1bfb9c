import Foundation
import RestGenEmit
import RestGenJSON

@testable import RestGenWire

extension FuzzTarget {
    /// A partial on the first line, and then the template.
    static let mustache: FuzzTarget = FuzzTarget(
        name: "mustache",
        words: ["{{", "}}", "{{#items}}", "{{/items}}", "{{^no}}", "{{/no}}", "{{>part}}", "{{=| |=}}"],
        seeds: {
            [
                "{{name}} {{{name}}}\n{{#items}}\n  {{>part}}\n{{/items}}{{! note }}",
                "\n{{=<% %>=}}<%^no%><%&one.name%><%/no%>\r\n", "{{>main}}\n{{#one}}{{.}}{{/one}}",
            ]
        },
        check: { data in
            let (partial, template) = data.halves
            // An item hides the list, or nested sections would multiply the output, as Mustache means them to.
            let item: TemplateValue = ["name": "<b>\n", "items": []]
            let context: TemplateValue = ["name": "a&é", "no": false, "one": item, "items": [item, item]]
            func render(_ text: String, isStrict: Bool = false) -> Result<String, MustacheError> {
                var renderer = MustacheRenderer(templates: ["main": text, "part": partial], isStrict: isStrict)
                return Result { () throws(MustacheError) in try renderer.render("main", with: context) }
            }
            let output = try? render(template).get()
            try require(output == (try? render("{{! note }}\n" + template).get()), "a comment's line is dropped")
            if !template.utf8.contains(0x7B) { try require(output == template, "plain text is kept") }
            switch render(template, isStrict: true) {
            case .success(let text): try require(text == output, "strictness changes no output")
            case .failure(let error): try require(error.line <= data.count { $0 == 0x0A } + 1, "a fault has a line")
            }
        })

    /// A date, and a format on the next line.
    static let date: FuzzTarget = FuzzTarget(
        name: "date", maxLength: 96,
        words: ["0000-01-01", "9999-12-31", "23:59:60", "+23:59", ".9999995", "yyyy", "MMM"],
        seeds: {
            [
                "2024-02-29T09:30:00.123456+05:30\nyyyy-MM-dd'T'HH:mm:ss.SSSXXX", "1999-12-31\ndd/MM/yy",
                "Thu, 29 February 2024 9:30 PM GMT\nEEE, d MMMM yyyy h:mm a z",
            ]
        },
        check: { data in
            let (text, format) = data.halves
            if let day = CalendarDate(text) {
                try require(day.description == text, "a day has one spelling")
                try require(CalendarDate(daysSince1970: day.daysSince1970) == day, "a day survives counting")
            }
            if let time = Timestamp(text) {
                try require(Timestamp(time.description) == time, "a time survives writing")
                let drift = Timestamp(time.date)?.date.timeIntervalSince(time.date)
                try require(drift.map { abs($0) < 1e-4 } == true, "\(time) survives being a Date")
            }
            guard let pattern = try? DatePattern(format) else { return }
            _ = Timestamp(text).map(pattern.text).flatMap(pattern.timestamp)
            guard let time = pattern.timestamp(from: text) else { return }
            try require(pattern.day(from: text) != nil, "a time has a day")
            try require(Timestamp(time.description) == time, "a format gives a time that exists")
        })

    /// A regular expression, and a text on the next line.
    static let pattern: FuzzTarget = FuzzTarget(
        name: "pattern", maxLength: 48, words: ["(?:", "(?=", "(?!", "{2,3}", "\\d", "\\b", "[^", "\\p{L}", "\\x41"],
        seeds: { [#"^[A-Z]{2}-\d+$"# + "\nAB-12", #"(?i)(a|b)*(?!c)\w?\."# + "\nabx."] },
        check: { data in
            let (source, text) = data.halves
            guard let pattern = try? TextPattern(source) else { return }
            if let verdict = pattern.matches(text), let group = try? TextPattern("(?:" + source + ")") {
                try require(group.matches(text) != !verdict, "a group matches as its content does")
            }
            var constraints = Constraints()
            (constraints.minLength, constraints.maxLength) = (text.utf8.count % 4, 40)
            let request = SampleRequest(owner: "", name: "", seed: 1, salt: text.utf8.count, constraints: constraints)
            guard let sample = pattern.sample(for: request) else { return }
            let fault = constraints.violation(by: .string(sample))
            try require(fault == nil && pattern.matches(sample) == true, "the sample \(sample.debugDescription) fits")
        })
}
