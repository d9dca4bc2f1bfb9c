import RestGenJSON
import RestGenSchema
import Testing

struct TypeTests {
    @Test func spellingsOfTypes() throws {
        let api = try Loading.api(
            """
            types:
              Data: {fields: {}}
              Maybe: Tags?
              Tags: [String]
              A: {fields: {a: INTEGER, b: "[map<number?>]?", c: Data, d: data, e: Maybe, f: {type: Tags, optional: true}}}
            """)
        let types = try api.fields("A").map(\.type)
        #expect(types.map(api.spelling) == ["int", "list<map<double?>>?", "Data", "data", "Tags?", "Tags?"])
        #expect(api.resolved(types[4]) == .optional(.list(.scalar(.string))))
    }

    @Test func aliasesOfAliasesReachADefinition() throws {
        let api = try Loading.api("types: {A: B, B: list<C>, C: D, D: {enum: [x]}}")
        #expect(api.spelling(of: api.resolved(.named(TypeID(0)))) == "list<D>")
    }

    @Test func inlineTypesAreHoistedAfterTheirOwners() throws {
        let api = try Loading.api(
            """
            types:
              A: {fields: {b: {fields: {c: [{enum: [x]}]}, optional: true}}}
            routes:
              go: {route: POST /go, body: {oneOf: {d: {fields: {}}}}}
            """)
        #expect(api.types.map(\.name) == ["A", "A.b", "A.b.c", "go.body", "go.body.d"])
        #expect(api.types[2].origin == .field(owner: TypeID(1), name: "c"))
        #expect(api.types[4].origin == .variant(owner: TypeID(3), name: "d"))
        #expect(try api.field("b", of: "A").type == .optional(.named(TypeID(1))))
    }

    @Test func extendsCopiesFieldsAndOverridesInPlace() throws {
        let api = try Loading.api(
            """
            types:
              Late: {extends: Base, fields: {c: int, a: string}}
              Base: {fields: {a: int, b: int}, extra: json}
            resources:
              Thing: {extends: Late}
            """)
        #expect(
            try api.fields("Thing").map { "\($0.name) \(api.spelling(of: $0.type))" } == [
                "id int", "a string", "b int", "c int",
            ])
        #expect(try api.object(api.type("Late").id)?.extra == .scalar(.json))
    }

    @Test func scalarsKeepTheirTextAndMergesFollowYAML() throws {
        let api = try #require(
            Loading.load("schema.yaml", in: CaseTests.folder.appending(path: "norway-anchors-merge")).api)
        guard case .enumeration(let token) = try api.type("Token").definition else {
            Issue.record("another kind of value")
            return
        }
        #expect(token.cases.map(\.value) == ["NO", "on", "off", "y", "010", "1.10", "2030-01-02"])
        #expect(try api.fields("Holder").compactMap(\.defaultValue) == ["NO", "010"])
        #expect(
            try api.fields("Merged").map { "\($0.name) \(api.spelling(of: $0.type))" } == [
                "code string", "extra bool", "rank bool",
            ])
    }

    @Test func flagsChooseTheShapesThatHaveAField() throws {
        let api = try Loading.api(
            """
            types:
              A:
                fields:
                  a.b: int
                  shown: {type: int, readOnly: true, from: x}
                  sent: {type: int, writeOnly: true, from: x}
                  once: {type: int, only: create}
                  later: {type: int, only: update, writeOnly: true}
            """)
        let fields = try api.fields("A")
        #expect(fields.filter(\.isOnModel).map(\.name) == ["a.b", "shown", "once"])
        #expect(fields.filter(\.isOnDraft).map(\.name) == ["a.b", "sent", "once"])
        #expect(fields.filter(\.isOnPatch).map(\.name) == ["a.b", "sent", "later"])
        #expect(fields[0].path.steps == [.key("a.b")])
    }

    @Test func defaultsAreKeptInTheTypesOwnWireForm() throws {
        let api = try Loading.api(
            """
            api: {keys: snake_case}
            transformers: {yesNo: {map: {Y: true, N: false}}}
            types:
              Level: {enum: {low: -1, high: 1}}
              Size: {fields: {pixelWidth: int}}
              Loose: {oneOf: {text: string, count: int}}
              A:
                fields:
                  level: {type: Level, default: high}
                  size: {type: Size, default: {pixel_width: 2}}
                  loose: {type: list<Loose>, default: [1, "1", one]}
                  price: {type: decimal, default: "0.10", transform: decimalString}
                  agreed: {type: bool, default: Y, transform: yesNo}
                  at: {type: datetime, default: 60, transform: epochSeconds}
                  none: {type: int?, default: null}
            """)
        let expected = ["1", #"{"pixel_width":2}"#, #"[1,"1","one"]"#, "0.10", "true", #""1970-01-01T00:01:00Z""#, nil]
        #expect(try api.fields("A").map(\.defaultValue?.description) == expected)
    }

    @Test func aDefaultIsKeptInTheSpellingThatAClientReads() throws {
        let api = try Loading.api(
            """
            types:
              Price: {oneOf: {amount: decimal, free: bool}}
              A: {fields: {price: {type: Price, default: "1.50"}, bytes: {type: data, default: "-_8"}}}
            """)
        #expect(try api.fields("A").map(\.defaultValue?.description) == ["1.50", #""+/8=""#])
    }

    @Test func nestedUnionsAreNotTriedExponentially() {
        let value = String(repeating: "[", count: 60) + "x" + String(repeating: "]", count: 60)
        let messages = Loading.messages(
            "types:\n  U: {oneOf: {a: [U], b: [U]}}\n  A: {fields: {u: {type: U, default: \(value)}}}")
        #expect(messages == ["in the default of 'u': expected a value that fits the variant 'a' or 'b', found a list"])
    }

    @Test func chainsAreLiftedOntoTheFieldsType() throws {
        let api = try Loading.api(
            """
            transformers:
              day: {date: dd/MM/yyyy}
              rank: {map: {1: gold, 2: silver}}
              region: {wire: string, swift: Locale.Region}
            types:
              A:
                fields:
                  ids: {type: list<int>?, transform: [emptyAsNull, commaList, intString]}
                  days: {type: map<date>, transform: day}
                  at: {type: datetime, transform: [intString, epochSeconds]}
                  medal: {enum: [gold, silver], transform: rank}
                  home: {transform: region, optional: true}
                  visited: {type: list<Locale.Region>, transform: region}
            """)
        let fields = try api.fields("A")
        #expect(fields[0].transform?.steps.map(\.lifts) == [[], [.optional], [.optional, .list]])
        #expect(
            fields.map { api.spelling(of: $0.wireType) } == [
                "string?", "map<string>", "string", "int", "string?", "list<string>",
            ])
        #expect(fields[4].type == .optional(.custom("Locale.Region")))
        for field in fields {
            let steps = try #require(field.transform).steps
            #expect(steps.map(\.liftedOutput) == steps.dropFirst().map(\.liftedInput) + [field.type])
        }
    }

    @Test func recipesInheritWhatTheyDoNotList() throws {
        let api = try Loading.api(
            """
            types:
              A:
                fields: {name: string, at: {type: datetime, transform: epochSeconds}, age: int?}
                recipes:
                  newer: {extends: older, at: {transform: []}, age: years}
                  older: {name: user.name, at: "times[0]", age: null}
            """)
        let recipes = try #require(api.object(TypeID(0))).recipes
        #expect(
            recipes.map { $0.mappings.map(\.path?.description) } == [
                ["user.name", "times[0]", "years"], ["user.name", "times[0]", nil],
            ])
        #expect(recipes.map { $0.mappings[1].transform?.steps.count } == [nil, 1])
    }
}
