# Speaks XML and nothing else. Rails itself parses and renders it.
class NotesController < ApplicationController
  def index = render(xml: listing(Note).to_a)

  def show = render(xml: Note.find(params[:id]))

  def create = save(Note.new, status: :created)

  def update = save(Note.find(params[:id]), status: :ok)

  def destroy = Note.find(params[:id]).destroy

  private

  def save(note, status:)
    fields = params.require(:note).permit(:title, :code, :pinned, :view_count, :price, :due_on, tags: [])
    return render(xml: note, status: status) if note.update(fields)

    render xml: note.errors.full_messages.to_xml(root: "errors", skip_types: true), status: 422
  end
end
