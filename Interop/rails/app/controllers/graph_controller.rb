# The usual actions for one model, with `include` for its associations.
class GraphController < ApplicationController
  def index = render(json: listing(params[:ids] ? model.where(id: params[:ids]) : model).as_json(shape))

  def show = render(json: record.as_json(shape))

  def create = save(model.new, status: :created)

  def update = save(record, status: :ok)

  def destroy = record.destroy

  private

  def model = controller_name.classify.constantize

  def record = model.find(params[:id])

  def shape = { include: params.fetch(:include, "").split(",") & model.reflections.keys }

  def permitted = model.column_names

  def save(record, status:)
    fields = params.require(controller_name.singularize).permit(*permitted)
    record.update(fields) ? render(json: record, status: status) : render(json: record.errors, status: 422)
  end
end
