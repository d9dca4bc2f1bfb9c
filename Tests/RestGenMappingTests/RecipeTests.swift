import Foundation
import RestGenRuntime
import Testing

@Suite struct RecipeTests {
    private let legacy: String =
        #"{"id":1,"user":{"full_name":"Ada"},"rank":3,"home":{"city":"Bath"},"times":[86400],"isActive":"N"}"#
    private let ada: Cook = Cook(
        id: 1, name: "Ada", city: "Bath", joinedAt: Date(timeIntervalSince1970: 86400), isActive: false)

    @Test func aNamedRecipeReadsAndDecomposes() throws {
        #expect(try Cook(json: data(legacy), recipe: .legacy) == ada)
        #expect(try [Cook](json: data("[\(legacy)]"), recipe: .legacy) == [ada])
        var named = ada
        named.nickname = "dropped"
        #expect(text(try named.jsonData(recipe: .legacy)) == legacy)
    }

    @Test func aDerivedRecipeInheritsTheRest() {
        let paths = RESTRecipe<Cook>.older.paths.mapValues(\.description)
        #expect(
            paths["city"] == "town" && paths["name"] == "user.full_name" && paths["motto"] == "saying"
                && paths["nickname"] == nil)
    }

    @Test func absentKeepsAndNullClears() throws {
        let newer = try ada.updated(
            with: data(#"{"user":{"full_name":"Ida"},"home":null,"unknown":1}"#), recipe: .legacy)
        #expect(newer == Cook(id: 1, name: "Ida", joinedAt: ada.joinedAt, isActive: false))
        #expect(try ada.updated(with: data("{}")) == ada)
        #expect(try ada.updated(with: ["rank": .null]).rank == nil)
    }

    @Test func aNullStepThrowsForARequiredFieldNamingTheWholePath() {
        let error = #expect(throws: RESTDecodingError.self) {
            try ada.updated(with: data(#"{"user":null}"#), recipe: .legacy)
        }
        #expect(error?.path.description == "user.full_name")
    }

    @Test func matchingComparesOnlyWhatIsThere() {
        #expect(ada.matches(data(#"{"times":[86400.0]}"#), recipe: .legacy))
        #expect(!ada.matches(data(#"{"times":[1]}"#), recipe: .legacy))
        #expect(!ada.matches(data(#"{"name":7}"#)))
    }

    @Test func theKeyCanComeFromOutside() throws {
        #expect(try Cook(json: data(#"{"name":"a"}"#), key: 7).id == 7)
        #expect(try Cook(json: data(#"{"id":8,"name":"a"}"#), key: 7).id == 8)
    }

    @Test func recipesAreBuiltAndNestedAtRunTime() throws {
        let address = try RESTRecipe<Address>("short") { $0.field(\.street, from: "s") }
        let recipe = try RESTRecipe<Cook>("runTime", extending: .legacy) {
            $0.field(\.office, from: "at", via: address.transformer)
            $0.field(\.isActive, via: .intBool)
            $0.field(named: "name", from: "n")
            $0.omit(\.rank)
        }
        let json = #"{"id":1,"n":"a","isActive":0,"at":{"s":"High"}}"#
        let cook = try Cook(json: data(json), recipe: recipe)
        #expect(cook == Cook(id: 1, name: "a", isActive: false, office: Address(street: "High")))
        #expect(text(try cook.jsonData(recipe: recipe)) == json)
        let error = #expect(throws: RESTDecodingError.self) {
            try cook.updated(with: ["at": ["s": true]], recipe: recipe)
        }
        #expect(error?.path.description == "at.s")
    }

    @Test func aRecipeIsValidatedWhenMade() {
        let faults: [(String, (RESTRecipeBuilder<Cook>) -> Void)] = [
            ("object or an array", { $0.field(\.name, from: "home[0]") }),
            ("not a path", { $0.field(\.name, from: "a[") }),
            ("required", { $0.omit(\.name) }), ("no field 'age'", { $0.field(named: "age", from: "a") }),
            ("own fields", { $0.field(\.office?.city, from: "a") }),
            ("type of 'name'", { $0.field(named: "name", from: "a", via: .intBool) }),
        ]
        for (words, change) in faults {
            #expect(
                #expect(throws: RESTRecipeError.self) { try RESTRecipe("bad", change) }?.description.contains(words)
                    == true)
        }
    }

    @Test func aBoxRefusesASecondRecipeOfOneName() throws {
        let box = RESTRecipeBox()
        try box.add(RESTRecipe<Cook>.legacy)
        #expect(throws: RESTRecipeError.self) { try box.add(RESTRecipe<Address>("legacy") { _ in }) }
        #expect(try Cook(json: data(legacy), recipe: #require(box.recipe(named: "legacy"))) == ada)
        #expect(box.recipe(named: "legacy", for: Address.self) == nil)
        #expect(box.remove(named: "legacy") && box.names.isEmpty)
    }

    @Test func aPatchIsUntouchedAValueOrNull() throws {
        #expect(try Cook.Patch().written == "{}")
        let patch = Cook.Patch(name: "b", nickname: .null, city: .null, isActive: false)
        #expect(try patch.written == #"{"name":"b","nickname":null,"home":{"city":null},"isActive":"N"}"#)
        #expect(try Cook.Patch(json: patch.jsonData()) == patch)
    }

    @Test func aDifferenceHoldsOnlyWhatAnUpdateMaySend() throws {
        var edited = ada
        (edited.city, edited.nickname, edited.invitation) = (nil, "A", "only on creation")
        #expect(try Cook.Patch(from: ada, to: edited) == Cook.Patch(nickname: "A", city: .null))
        #expect(try Cook.Patch(from: ada, to: ada) == Cook.Patch())
    }

    @Test func aDraftAndAPatchFollowTheirModelsRecipe() throws {
        let recipe = AnyRecipe(RESTRecipe<Cook>.legacy)
        let draft = try WireCoding.encode(Cook.Draft(name: "a", nickname: "x", password: "p"), at: nil, recipe: recipe)
        #expect(text(draft) == #"{"user":{"full_name":"a"},"rank":3,"isActive":"Y","password":"p"}"#)
        #expect(
            text(try WireCoding.encode(Cook.Patch(name: "b"), at: nil, recipe: recipe))
                == #"{"user":{"full_name":"b"}}"#)
    }
}
