import RestGenTestSupport
import Testing

@testable import RestGenOpenAPI

@Suite struct TypeMappingTests {
    @Test(arguments: [
        ("{type: string, format: date-time}", "datetime"), ("{type: integer, format: int64}", "int64"),
        ("{type: string, format: byte}", "data"), ("{type: string, format: binary}", "string"),
        ("{type: string, nullable: true}", "string?"), ("{type: string, x-nullable: true}", "string?"),
        ("{type: [string, 'null']}", "string?"), ("{anyOf: [{type: string}, {type: 'null'}]}", "string?"),
        ("{oneOf: [{type: string}, {enum: [null]}]}", "string?"), ("{type: [integer, number]}", "double"),
        ("{allOf: [{$ref: '#/components/schemas/B'}], nullable: true}", "B?"),
        ("{allOf: [{$ref: '#/components/schemas/B'}, {description: Text}]}", "B"),
        ("{anyOf: [{type: string}, {type: string, enum: [a]}]}", "string"),
        ("{type: object}", "map<json>"), ("{}", "json"), ("true", "json"), ("{enum: [true]}", "bool"),
        ("{patternProperties: {'^a': {type: integer}}}", "map<int>"),
        ("{items: {type: [boolean, 'null']}}", "list<bool?>"),
        ("{prefixItems: [{type: number}, {type: number}]}", "list<double>"),
    ])
    func spellingsOfOneType(schema: String, expected: String) {
        let imported = TypeImport("A: \(schema)\nB: {properties: {b: {type: string}}}")
        #expect(imported["A"] == expected)
        #expect(imported.messages == [])
    }

    @Test func allOfGathersPropertiesAndRequiredNames() {
        let imported = TypeImport(
            """
            Base: {properties: {id: {type: integer}, kind: {type: string}}}
            Heir:
              allOf: [{$ref: '#/components/schemas/Base'}, {properties: {kind: {enum: [a, b]}}}]
              required: [id, memo]
              properties: {memo: {type: [string, 'null']}}
              oneOf: [{required: [id]}, {required: [kind]}]
            """)
        #expect(imported["Heir"] == "{fields: {id: int, kind: HeirKind?, memo: {type: string?, sendsNull: always}}}")
        #expect(imported.messages == [])
    }

    @Test func discriminatorsGiveTags() {
        let imported = TypeImport(
            """
            Pet: {properties: {kind: {type: string}}, discriminator: {propertyName: kind}}
            Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {lives: {type: integer}}}]}
            Dog: {allOf: [{$ref: '#/components/schemas/Pet'}]}
            Mapped:
              oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]
              discriminator: {propertyName: kind, mapping: {tom: Cat, tabby: '#/components/schemas/Cat'}}
            Shape:
              properties: {id: {type: integer}}
              anyOf:
                - {required: [is], properties: {is: {const: dot}}}
                - {required: [is], properties: {is: {enum: [ring]}, radius: {type: number}}}
            """)
        #expect(imported["Pet"] == "{tag: kind, oneOf: {Cat: Cat, Dog: Dog, Pet: PetBase}}")
        #expect(imported["Cat"] == "{fields: {kind: string?, lives: int?}}")
        #expect(imported["Mapped"] == "{tag: kind, oneOf: {tom: Cat, tabby: Cat, Dog: Dog}}")
        #expect(imported["Shape"] == "{tag: is, oneOf: {dot: ShapeDot, ring: ShapeRing}}")
        #expect(imported["ShapeDot"] == "{fields: {id: int?, is: {type: ShapeDotIs, default: dot}}}")
        #expect(imported.messages == [])
    }

    @Test func unionsCollapseWhereOneTypeServes() {
        let imported = TypeImport(
            """
            Both: {oneOf: [{enum: [a, b]}, {const: c}, {enum: [a]}]}
            Link: {anyOf: [{type: string}, {$ref: '#/components/schemas/Form'}]}
            Form: {properties: {size: {anyOf: [{type: integer}, {enum: ['']}]}, scan: {type: string, format: binary}}}
            """, uses: [("Form", .form)])
        #expect(imported["Both"] == "{enum: [a, b, c]}")
        #expect(imported["Link"] == "{oneOf: {string: string, form: FormOutput}}")
        #expect(imported["Form"] == "{fields: {size: {type: int?, sendsNull: explicit}, scan: file?}}")
    }

    @Test func aRequestLeavesOutWhatItMustNotSend() {
        let imported = TypeImport(
            """
            Team: {properties: {users: {items: {$ref: '#/components/schemas/User'}}}}
            User:
              required: [id, secret]
              properties:
                id: {type: integer, readOnly: true}
                secret: {type: string, writeOnly: true}
                size: {type: integer, default: 3, nullable: true}
            """, uses: [("Team", .reply), ("Team", .request)])
        #expect(imported["TeamInput"] == "{fields: {users: list<UserInput>?}}")
        #expect(imported["User.fields.id"] == "{type: int, readOnly: true}")
        #expect(
            imported["UserInput.fields"]
                == "{secret: string, size: {type: int?, sendsNull: explicit, doc: The default is `3`.}}")
    }

    @Test func inlineTypesAreSharedAndYieldToComponents() {
        let imported = TypeImport(
            """
            Shop: {properties: {state: {enum: [on, off]}, door: {enum: [on, off], description: Other}}}
            shop-state: {type: string}
            """)
        #expect(imported["Shop.fields"] == "{state: ShopState2?, door: {type: ShopState2?, doc: Other}}")
    }

    @Test func smallFaultsAreFoldedWarnings() {
        let imported = TypeImport(
            """
            A:
              required: [a, b, c, d, e, f]
              properties:
                big: {type: integer, maximum: 9223372036854776000, minimum: 0, exclusiveMinimum: true, example: 0}
                odd: {type: strnig}
                text: {type: string, pattern: '(', example: {$ref: '#/nowhere'}}
            """)
        #expect(imported.loaded.api != nil)
        #expect(imported["A.fields.big"] == "{type: int?, min: 1}")
        #expect(imported.messages.count(where: { $0.contains("is required") }) == 4)
        #expect(imported.messages.contains { $0.hasSuffix("(and 2 more like this)") })
        #expect(imported.messages.count == 9)
        #expect((imported.summary.fallbacks, imported.summary.fields) == (1, 3))
    }

    @Test(arguments: [
        ("type: number, exclusiveMinimum: 0, exclusiveMaximum: 1", "double?, min: 5e-324, max: 0.9999999999999999"),
        ("type: number, minimum: 0.5, exclusiveMinimum: true, maximum: 2", "double?, min: 0.5000000000000001, max: 2"),
        ("type: number, format: decimal, exclusiveMaximum: 0", "decimal?, max: -5e-324"),
        ("type: integer, minimum: 5, exclusiveMinimum: 1, maximum: 9, exclusiveMaximum: 9", "int?, min: 5, max: 8"),
    ])
    func anExclusiveBoundShutsOutItsOwnValue(keywords: String, field: String) throws {
        let imported = TypeImport("A: {properties: {x: {\(keywords)}}}")
        #expect(imported["A.fields.x"] == "{type: \(field)}")
        #expect(imported.messages == [])
        _ = try imported.models()
    }

    @Test func referencesCrossFiles() {
        let imported = TypeImport(
            """
            Owner: {properties: {pet: {$ref: 'more/pet%20s.yaml#/a~1b~0'}}}
            Toy: {$ref: more/ball.yaml}
            """,
            files: [
                "more/pet s.yaml": "a/b~: {properties: {owner: {$ref: '../api.yaml#/components/schemas/Owner'}}}",
                "more/ball.yaml": "properties: {inner: {$ref: '#'}}",
            ])
        #expect(imported["AB"] == "{fields: {owner: Owner?}}")
        #expect(imported["Toy"] == "{fields: {inner: Toy?}}")
        #expect(imported.messages == [])
    }

    @Test(arguments: [
        ("#/components/schemas/Gone", "leads to nothing"), ("https://example.com/a.yaml#/A", "is remote"),
        ("gone.yaml", "cannot read"), ("#/components/schemas/A/properties/a", "leads back to itself"),
    ])
    func aBadReferenceIsOneErrorAtItsLine(reference: String, fault: String) {
        let imported = TypeImport("A:\n  properties:\n    a: {$ref: '\(reference)'}", uses: [("A", .request)])
        #expect(imported.loaded.api == nil)
        #expect(imported.loaded.diagnostics.map(\.location.line) == [5])
        #expect(imported.messages.first?.contains(fault) == true)
    }

    @Test func aLongChainNeedsNoDeepStack() {
        let links = (0..<2000).map {
            "T\($0): {required: [n], properties: {n: {$ref: '#/components/schemas/T\(($0 + 1) % 2000)'}}}"
        }
        let unions = (0..<200).map {
            "U\($0): {oneOf: [{type: string}, {$ref: '#/components/schemas/U\(($0 + 1) % 200)'}]}"
        }
        let imported = TypeImport((links + unions).joined(separator: "\n"), uses: [("T0", .request)])
        #expect(imported.loaded.api != nil)
        #expect(imported.messages.count(where: { $0.contains("becomes optional") }) == 1)
    }

    @Test func unionsThatMultiplyComeToAnEnd() {
        let unions = (0..<12).map { "{oneOf: [{properties: {a\($0): {}}}, {properties: {b\($0): {}}}]}" }
        #expect(TypeImport("A: {allOf: [\(unions.joined(separator: ", "))]}")["A"] == "json")
        let dangling = TypeImport("A: {properties: {a: {}}, oneOf: [{$ref: '#/x'}, {$ref: '#/y'}, {$ref: '#/z'}]}")
        #expect(dangling.messages.count == 3)
    }

    @Test func oddDocumentsCompile() async throws {
        let imported = TypeImport(
            #"""
            string: {properties: {'': {type: string}, a.b: {type: string}, '+1': {type: integer}, '-1': {type: integer}}}
            'Page<User>?': {properties: {$ref: {type: string}, self: {$ref: '#/components/schemas/string'}, '<<': {}}}
            'null': {enum: ['null', '', '1', a b, a_b, A_B]}
            a.b: {properties: {properties: {type: object}, type: {type: string}, '[0]': {const: 1}}, additionalProperties: true}
            1st: {prefixItems: [{type: string}, {type: integer}], minItems: 1}
            Nest: {items: {$ref: '#/components/schemas/Nest'}}
            Self: {oneOf: [{$ref: '#/components/schemas/Type'}, {type: integer}]}
            Type: {oneOf: [{$ref: '#/components/schemas/Self'}, {type: string}, {type: boolean}]}
            Loop: {allOf: [{$ref: '#/components/schemas/Loop'}]}
            Mixed: {enum: [1, a, true, null]}
            Empty: {type: object, additionalProperties: false}
            Many: {type: [string, array, object], items: {$ref: '#/components/schemas/Many'}}
            Tagged: {oneOf: [{type: string}, {type: integer}], discriminator: {propertyName: t}}
            Ends: {required: [e], properties: {e: {oneOf: [{$ref: '#/components/schemas/Ends'}, {$ref: '#/components/schemas/Also'}]}}}
            Also: {required: [a], properties: {a: {$ref: '#/components/schemas/Ends'}}}
            """#)
        #expect(try await SwiftCompiler(sources: [imported.models()]).check() == "")
    }
}
