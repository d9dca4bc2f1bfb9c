class RecipesController < GraphController
  private

  def permitted = [:title, { label_ids: [], steps_attributes: %i[id text _destroy] }]
end
