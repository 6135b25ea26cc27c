// Reads and writes stock tables. A cell has the text that it has in the window and in CSV.
#include "core/base/lists.hpp"
#include "core/io/items.hpp"
#include "core/stock/cells.hpp"
#include "core/stock/tables.hpp"

namespace warren {
namespace {

std::string text_of_cell(Json json) {
  if (json.type() == JsonType::array) return joined(transformed(json.items(), &Json::string));
  return json.type() == JsonType::boolean ? json.dump() : json.string();
}

StockRow read_stock_row(Json json, std::vector<std::string>& columns) {
  JsonObject object(json);
  StockRow row;
  for (std::size_t column = 0; column < stock_column_names.size(); ++column) {
    const std::string_view name = stock_column_names[column];
    if (const auto cell = column == 0 ? object.required(name) : object.optional(name)) {
      const std::string text = text_of_cell(*cell);
      at_path(*cell, [&] { set_cell(row, static_cast<StockColumn>(column), text); });
    }
  }
  if (const auto properties = object.optional("properties")) {
    for (const Json property : properties->members()) {
      if (!has_item(columns, property.key())) columns.emplace_back(property.key());
      if (columns.size() > most_stock_properties) property.expected("fewer properties");
      row.properties.resize(columns.size());
      row.properties[place_with(columns, property.key())] = text_of_cell(property);
    }
  }
  object.drop_rest();
  return row;
}

StockTable read_stock_table(Json json) {
  JsonObject object(json);
  StockTable table{object.required("name").string(),
                   transformed(items_of(object.optional("properties")), &Json::string)};
  if (const auto file = object.optional("file")) table.file = file->string();
  for (const Json row : object.required("rows").items())
    table.rows.push_back(read_stock_row(row, table.columns));
  for (StockRow& row : table.rows) row.properties.resize(table.columns.size());
  object.drop_rest();
  return table;
}

std::string stock_row_json(const StockRow& row, const std::vector<std::string>& columns) {
  JsonLine line;
  for (std::size_t place = 0; place < stock_column_names.size(); ++place) {
    const auto column = static_cast<StockColumn>(place);
    const std::string text = cell_text(row, column);
    if (text.empty()) continue;
    const bool is_number = column == StockColumn::weight || column == StockColumn::cost;
    const bool is_switch = column == StockColumn::guaranteed || column == StockColumn::unique;
    line.raw(stock_column_names[place], is_number ? text : is_switch ? "true" : json_string(text));
  }
  JsonLine properties;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!row.properties[i].empty()) properties.string(columns[i], row.properties[i]);
  }
  if (properties.str() != "{}") line.raw("properties", properties.str());
  return line.str();
}

std::string stock_table_json(const StockTable& table) {
  Members members{json_member("name", json_string(table.name))};
  if (!table.file.empty()) add_member(members, "file", json_string(table.file));
  add_names(members, "properties", table.columns);
  add_member(members, "rows", json_block("[]", transformed(table.rows, [&](const StockRow& row) {
                                           return stock_row_json(row, table.columns);
                                         })));
  return json_block("{}", members);
}

}  // namespace

std::vector<StockTable> read_stock(Json list) {
  std::vector<StockTable> tables = transformed(list.items(), read_stock_table);
  at_path(list, [&] { require_valid(tables); });
  return tables;
}

std::string stock_json(const std::vector<StockTable>& tables) {
  require_valid(tables);
  return json_block("[]", transformed(tables, stock_table_json));
}

StockPlace read_stock_place(Json json) {
  JsonObject object(json);
  const int floor = object.required("floor").whole(1, limits::floors);
  StockPlace place{floor, object.required("floors").whole(floor, limits::floors),
                   transformed(items_of(object.optional("elsewhere")), &Json::string)};
  object.drop_rest();
  return place;
}

std::string stock_place_json(const StockPlace& place) {
  JsonLine line;
  line.number("floor", place.floor).number("floors", place.floors);
  if (!place.elsewhere.empty()) line.raw("elsewhere", names_json(place.elsewhere));
  return line.str();
}

}  // namespace warren
