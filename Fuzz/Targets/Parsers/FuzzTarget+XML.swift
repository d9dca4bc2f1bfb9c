import Foundation
import RestGenRuntime
import RestGenWire
import RestGenXML

extension FuzzTarget {
    private static let xmlFormats: Result<[any RESTBodyFormat], any Error> = Result {
        try ["plain", "rails", "django"].map { style in
            let schema = """
                api: {style: \(style), encoding: xml}
                types:
                  U: {oneOf: {i: int, t: T, l: [U]}}
                  V: {tag: k, oneOf: {t: T, u: U}}
                  T:
                    fields:
                      {s: string?, n: {type: int?, xml: {attribute: true}}, l: [T], m: map<bool>?, u: U?, v: V?, j: json?}
                routes: {r: {route: POST /r, body: T, returns: T}}
                """
            let blueprint = try Blueprint(json: JSONValue(parsing: Pipeline.blueprint(of: schema)))
            return RESTXMLFormats(blueprint).format(of: "r")
        }
    }

    /// A document, read in each style as a reply and as an error.
    static let xml: FuzzTarget = FuzzTarget(
        name: "xml", maxLength: 512,
        words: [
            "<l>", "</l>", "<u>", "</u>", "<j>", "</j>", "<list-item>", "</list-item>", " type=\"array\"",
            " nil=\"true\"",
            " xmlns:p=\"u\"", "<![CDATA[", "]]>", "<!DOCTYPE a [<!ENTITY e \"x\">]>", "&e;", "&#13;", "<!--", "-->",
            "<?p?>",
        ],
        seeds: {
            [
                #"<?xml version="1.0"?><t n="1"><s>007</s><l><s/></l><m><a>True</a></m><u>5</u><j a="b">c</j></t>"#,
                #"<t><l type="array"><l nil="true"/></l><v><k>t</k></v><j type="integer">1</j></t>"#,
                "<root><l><list-item><s><![CDATA[<]]></s></list-item></l></root>",
                "<errors><error>S is bad</error></errors>",
            ]
        },
        check: { data in
            for format in try xmlFormats.get() {
                for role in [RESTBodyRole.reply, .error(status: 422)] {
                    guard let json = try? format.json(from: data, contentType: nil, as: role) else { continue }
                    _ = try JSONValue(json: json)
                    guard let written = try? format.body(from: json, as: role) else { continue }
                    _ = try format.json(from: written, contentType: nil, as: role)
                }
            }
        })
}
