"""The commonest family names of the languages in which so many people share one that they recur as teams do."""

import re

_KOREAN = "김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남"
_CHINESE = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢"
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭蔣葉蘇呂盧洪邱廖賴"
)
_VIETNAMESE = "Nguyễn|Trần|Lê|Phạm|Hoàng|Huỳnh|Phan|Vũ|Võ|Đặng|Bùi|Đỗ|Hồ|Ngô|Dương|Lý|Nguyen|Tran|Le|Pham"

COMMON = re.compile(f"(?i)[{_KOREAN}{_CHINESE}]|({_VIETNAMESE})( Văn| Thị)?")
