import { element } from "./dom.js";
export class TableView { constructor() { this.node = element("div"); } show() {} }
